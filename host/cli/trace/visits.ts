// A trace of the values at a line, each time that it is about to run.
import { memoize } from "../../base/memoize.js";
import type { DebugInfo } from "../../debug/debug-info.js";
import { type ConditionTest, LineValues } from "../../debug/locals/line-values.js";
import { hasLocals } from "../../debug/locals/unoptimised-copy.js";
import { formatPlace, type Place } from "../../debug/place.js";
import { lineStartsOf } from "../../debug/replay/line-starts.js";
import type { Tracer } from "../../debug/replay/tracer.js";
import { toJson } from "../../debug/variables/display.js";
import type { CallLocals } from "../../debug/variables/scope.js";
import { type DataValue, isUnknown } from "../../debug/variables/values.js";
import type { Variables } from "../../debug/variables/variables.js";
import type { Hit } from "../../machine/probes/watch-reader.js";
import { callRecord, frameOf, type Trace, UNKNOWN, type Values, type Visit } from "./records.js";

/** Without names, it gives the locals of every call on the stack. */
export function lineTrace(debug: DebugInfo, line: Place, names: string[], test: ConditionTest | null): Trace {
  const named = new LineValues(debug, line, names, recordOf);
  const givesAll = names.length === 0 && hasLocals(debug);
  return {
    kind: givesAll || named.needsLocals || test?.needsLocals ? "locals" : "lines",
    watchOn: (tracer, report) => ({
      lines: [lineStartsOf(debug).indexOf(line) ?? []].flat(),
      locations: [],
      onHit(hit, moment) {
        if (test && !test.holds(tracer, hit)) return;
        const values = Object.fromEntries(named.read(tracer, hit));
        report({
          frame: frameOf(moment),
          source: formatPlace(line),
          values,
          calls: givesAll ? callsWithLocals(tracer, hit) : undefined,
        });
      },
    }),
  };
}

function callsWithLocals(tracer: Tracer, hit: Hit): Visit["calls"] {
  const locals = [...(tracer.locals?.inspectEach(hit, readAllLocals) ?? [])];
  return tracer
    .calls(hit)
    .map((call) => ({ ...callRecord(call), locals: (call.place && locals.shift()) ?? {} }));
}

const localsOf = memoize((variables: Variables) =>
  variables.locals.map(({ name }) => ({ name, local: variables.resolve(name) })),
);

function readAllLocals(calls: CallLocals[]): Values[] {
  return calls.map(({ variables, state }) =>
    Object.fromEntries(localsOf(variables).map(({ name, local }) => [name, recordOf(local.find(state))])),
  );
}

function recordOf(value: DataValue | null): unknown {
  return isUnknown(value) ? UNKNOWN : value && toJson(value);
}
