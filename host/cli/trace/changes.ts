// A trace of the writes that change some variables.
import { InputError } from "../../base/errors.js";
import { quote } from "../../base/printable.js";
import { type DebugInfo, ownCall } from "../../debug/debug-info.js";
import type { ConditionTest } from "../../debug/locals/line-values.js";
import { allLocals } from "../../debug/locals/unoptimised-copy.js";
import type { Tracer, Watch } from "../../debug/replay/tracer.js";
import { firstWord, type ResolvedName } from "../../debug/variables/variables.js";
import { type Change, callRecord, frameOf, type Trace } from "./records.js";

export function changeTrace(debug: DebugInfo, names: string[], test: ConditionTest | null): Trace {
  const local = names.find((name) => isOnlyLocal(debug, name));
  if (local)
    throw new InputError(`${quote(firstWord(local))} is a local; give a line of its function with --at`);
  const values = new Map(names.map((name) => [name, debug.variables.resolve(name)]));
  return { kind: "writes", watchOn: (tracer, report) => watchChanges(tracer, values, test, report) };
}

function isOnlyLocal({ table, variables }: DebugInfo, name: string): boolean {
  const root = firstWord(name);
  const isGlobal = variables.all.some((variable) => firstWord(variable.name.replace(/.*\//, "")) === root);
  return !isGlobal && allLocals(table).some((local) => local.name === root);
}

function watchChanges(
  tracer: Tracer,
  values: Map<string, ResolvedName>,
  test: ConditionTest | null,
  report: (change: Change) => void,
): Watch {
  let last: Map<string, unknown> | undefined;
  /** What a value depends on moves, as when a stack grows or a reference changes. */
  const watchAll = (): void => {
    const locations = [...values.values()].flatMap((value) => value.dependsOn(tracer.machine));
    watch.locations = locations.map((location) => ({ location, onlyChanges: true }));
    tracer.rewatch(watch.locations);
  };
  const watch: Watch = {
    lines: [],
    locations: [],
    onEntry() {
      if (last) return;
      last = readAll(tracer, values);
      watchAll();
    },
    onHit(hit, moment) {
      for (const [name, after] of readAll(tracer, values)) {
        const before = last?.get(name);
        // Bytes can change while the value does not, as when a reference moves to an equal record.
        if (JSON.stringify(before) === JSON.stringify(after)) continue;
        last?.set(name, after);
        if (test && !test.holds(tracer, hit)) continue;
        const calls = tracer.calls(hit);
        // An import only does what its caller asks.
        const blamed = ownCall(hit.offset === null && calls.length > 1 ? calls.slice(1) : calls);
        report({
          frame: frameOf(moment),
          name,
          before,
          after,
          ...callRecord(blamed),
          calls: calls.map(callRecord),
        });
      }
      watchAll();
    },
  };
  return watch;
}

function readAll({ machine }: Tracer, values: Map<string, ResolvedName>): Map<string, unknown> {
  return new Map([...values].map(([name, value]) => [name, value.read(machine)]));
}
