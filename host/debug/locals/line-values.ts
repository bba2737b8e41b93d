// Reads named values each time that a line is reached, for a trace or a condition.
import { unlessRefused } from "../../base/errors.js";
import { memoize } from "../../base/memoize.js";
import type { Machine } from "../../machine/machine.js";
import type { Hit } from "../../machine/probes/watch-reader.js";
import type { DebugInfo } from "../debug-info.js";
import type { Place } from "../place.js";
import { comparable, enumMember } from "../variables/comparable.js";
import type { Condition } from "../variables/condition.js";
import { type CallLocals, isLocal } from "../variables/scope.js";
import { type DataValue, unknown } from "../variables/values.js";
import type { ResolvedName, Variables } from "../variables/variables.js";
import type { LocalsReader } from "./locals-reader.js";
import { scopesOfLine } from "./unoptimised-copy.js";

/** A machine at a hit. */
interface Source {
  machine: Machine;
  locals: LocalsReader | null;
}

export class LineValues<Result> {
  /** If so, the source must have a reader of locals. */
  readonly needsLocals: boolean;
  /** These are the names that are not locals. */
  private readonly outer: Map<string, ResolvedName>;

  /**
   * Without a place, no name is a local's. It refuses a name that means nothing there. `convert` is given null for an
   * item or a field that is not there.
   */
  constructor(
    debug: DebugInfo,
    place: Place | null,
    private readonly names: string[],
    private readonly convert: (value: DataValue | null) => Result,
  ) {
    const scopes = place ? scopesOfLine(debug, place) : [];
    const outer = (scopes[0] ?? debug.variables).seenFrom([]);
    for (const name of names) checkName(name, [...scopes, outer]);
    const others = names.filter((name) => !scopes.some((scope) => isLocal(name, scope)));
    this.needsLocals = others.length < names.length;
    this.outer = new Map(others.map((name) => [name, outer.resolve(name)]));
  }

  read({ machine, locals }: Source, hit: Hit): Map<string, Result> {
    const results = new Map(this.needsLocals ? locals?.inspectEach(hit, this.readLocals) : []);
    return new Map(
      this.names.map((name) => {
        if (results.has(name)) return [name, results.get(name) as Result];
        const variable = this.outer.get(name);
        return [name, this.convert(variable ? variable.find(machine) : unknown(""))];
      }),
    );
  }

  private readonly localsIn = memoize((scope: Variables) =>
    this.names
      .filter((name) => isLocal(name, scope))
      .map((name) => ({ name, local: unlessRefused(() => scope.resolve(name)) })),
  );

  private readonly readLocals = ([{ variables, state }]: CallLocals[]): [string, Result][] =>
    this.localsIn(variables).map(({ name, local }) => [
      name,
      this.convert(local ? local.find(state) : unknown("")),
    ]);
}

/** A condition whose names have been looked up, at a line or else among the variables at the top of files. */
export interface ConditionTest {
  needsLocals: boolean;
  holds(source: Source, hit: Hit): boolean;
}

export function conditionTest(debug: DebugInfo, place: Place | null, condition: Condition): ConditionTest {
  const scopes = place ? scopesOfLine(debug, place) : [debug.variables];
  const isVariable = (name: string): boolean =>
    scopes.some((scope) => unlessRefused(() => scope.resolve(name)));
  const members = new Map(
    condition.names.map((name) => [name, isVariable(name) ? null : enumMember(debug.table, name)]),
  );
  const variables = condition.names.filter((name) => members.get(name) === null);
  const values = new LineValues(debug, place, variables, (value) => comparable(value, debug.table));
  return {
    needsLocals: values.needsLocals,
    holds(source, hit) {
      const present = values.read(source, hit);
      return condition.holds((name) => members.get(name) ?? present.get(name) ?? null);
    },
  };
}

/** A line may begin in several scopes, as a `for` does, and a name need mean something in only one. */
function checkName(name: string, scopes: Variables[]): void {
  const own = scopes.filter((scope) => isLocal(name, scope));
  if (own.some((scope) => unlessRefused(() => scope.resolve(name)))) return;
  // The scope with the most locals gives the best hint.
  (own[0] ?? scopes.toSorted((a, b) => b.locals.length - a.locals.length)[0]).resolve(name);
}
