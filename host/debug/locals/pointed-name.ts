// Works out which variable a name means where it stands in the source.
import type { DebugInfo } from "../debug-info.js";
import type { Place } from "../place.js";
import type { Variable } from "../table.js";
import { Scope } from "../variables/scope.js";
import { firstWord } from "../variables/variables.js";
import { allLocals, scopesOfLine } from "./unoptimised-copy.js";

/**
 * The scope from which to read a name that is written at `place`. For a local, it is the first of `calls` that has
 * that very local, and not merely one of the same name; null if none has.
 */
export function scopeOfName(
  name: string,
  place: Place,
  debug: DebugInfo,
  calls: Scope[],
  outer: Scope,
): Scope | null {
  const root = firstWord(name);
  const file = debug.table.files.findIndex(({ name }) => name === place.file);
  const isNamed = (local: Pick<Variable, "name">): boolean => local.name === root;
  const meant =
    allLocals(debug.table).find((local) => isNamed(local) && `${local.place}` === `${[file, place.line]}`) ??
    scopesOfLine(debug, place)
      .flatMap(({ locals }) => locals)
      .find(isNamed);
  if (!meant) return new Scope({ variables: outer.variables.seenFrom([], file), state: outer.state });
  const isMeant = (local: Variable): boolean => isNamed(local) && `${local.place}` === `${meant.place}`;
  return calls.find(({ variables }) => variables.locals.some(isMeant)) ?? null;
}
