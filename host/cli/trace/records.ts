// What a trace reports. Each record is handed on as it happens, and none is kept.
import { type Call, ownCall } from "../../debug/debug-info.js";
import { formatPlace, type Place } from "../../debug/place.js";
import type { LineStarts } from "../../debug/replay/line-starts.js";
import { BOOT, type Moment } from "../../debug/replay/moment.js";
import type { Tracer, Watch } from "../../debug/replay/tracer.js";
import type { ResolvedName } from "../../debug/variables/variables.js";

interface CallRecord {
  function: string;
  source: string | null;
}

export interface Change extends CallRecord {
  /** Null during boot and in a call. */
  frame: number | null;
  name: string;
  before: unknown;
  after: unknown;
  /** Innermost first. */
  calls: CallRecord[];
}

export interface Visit {
  frame: number | null;
  source: string | null;
  values: Record<string, unknown>;
}

export function watchChanges(
  tracer: Tracer,
  values: Map<string, ResolvedName>,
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

export function watchLine(
  tracer: Tracer,
  starts: LineStarts,
  line: Place,
  values: Map<string, ResolvedName>,
  report: (visit: Visit) => void,
): Watch {
  return {
    lines: [starts.indexOf(line) ?? []].flat(),
    locations: [],
    onHit: (_, moment) =>
      report({
        frame: frameOf(moment),
        source: formatPlace(line),
        values: Object.fromEntries(readAll(tracer, values)),
      }),
  };
}

function readAll({ machine }: Tracer, values: Map<string, ResolvedName>): Map<string, unknown> {
  return new Map([...values].map(([name, value]) => [name, value.read(machine)]));
}

function frameOf({ frame }: Moment): number | null {
  return frame === BOOT ? null : frame;
}

function callRecord(call: Call): CallRecord {
  return { function: call.function, source: formatPlace(call.place) };
}
