// What a trace reports. Each record is handed on as it happens, and none is kept.
import type { Call } from "../../debug/debug-info.js";
import { formatPlace } from "../../debug/place.js";
import { BOOT, type Moment } from "../../debug/replay/moment.js";
import type { Tracer, TracerKind, Watch } from "../../debug/replay/tracer.js";

/** Stands for a value that is optimised out. */
export const UNKNOWN = { toJSON: (): null => null };

export type Values = Record<string, unknown>;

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
  values: Values;
  /** Innermost first. A trace that names its variables leaves this out. */
  calls?: (CallRecord & { locals: Values })[];
}

/** A trace whose names have been checked. */
export interface Trace {
  kind: TracerKind;
  watchOn(tracer: Tracer, report: (record: Change | Visit) => void): Watch;
}

export function frameOf({ frame }: Moment): number | null {
  return frame === BOOT ? null : frame;
}

export function callRecord(call: Call): CallRecord {
  return { function: call.function, source: formatPlace(call.place) };
}
