// Finds moments in a run's past: breakpoints, writes and steps, forwards or backwards.
//
// Every run replays exactly, so stopping is a replay on a second machine that copies its state at the right moment.
// Going backwards replays the stretches between checkpoints, latest first. The user's machine is never touched.
import type { MachineOptions } from "../../machine/options.js";
import type { Hit, Location } from "../../machine/probes/watch-reader.js";
import { mayHaveWritten } from "../../machine/probes/written.js";
import { type Call, type DebugInfo, ownCall } from "../debug-info.js";
import type { ConditionTest } from "../locals/line-values.js";
import { hasLocals } from "../locals/unoptimised-copy.js";
import type { Place } from "../place.js";
import type { MachineState } from "../variables/reader.js";
import type { Scope } from "../variables/scope.js";
import { lineStartsOf } from "./line-starts.js";
import { BOOT, compareMoments, type Moment } from "./moment.js";
import { checkpointBefore, firstFrame, type History, Replayer } from "./replayer.js";
import { Tracer, type TracerKind, type Watch } from "./tracer.js";

export type Direction = "forwards" | "backwards";

/** A variable, a byte or a pixel whose writes are looked for. */
export interface Watchpoint {
  name: string;
  locations: Location[];
  /** A write counts only if this holds after it. */
  test?: ConditionTest;
}

/** What to stop for. A search ends at the nearest of them all. */
export interface Query {
  /** Stops before the line runs. One that has no code is never reached. */
  breakpoints?: readonly (Place & { test?: ConditionTest })[];
  /** Stops after a write that changes one of these. */
  changes?: readonly Watchpoint[];
  /** Stops after any write to one of these. Backwards, that answers "who wrote this?". */
  writes?: readonly Watchpoint[];
  /** Stops before any line of the project's own code that lies in at most this many calls. See `stepInto` and `stepOver`. */
  stepLevel?: number;
}

export const stepInto: Query = { stepLevel: Number.POSITIVE_INFINITY };

/** Passes over the calls that the stop's line makes. From a frame's boundary, those that the entry point makes. */
export function stepOver(from: Pick<Stop, "calls"> | null): Query {
  const calls = from?.calls ?? [];
  const own = calls.findIndex(({ isOwn }) => isOwn);
  return { stepLevel: Math.max(1, calls.length - Math.max(0, own)) };
}

/** The machine at a moment. Its memory holds the LCD, half drawn as that may be, and RAM. */
export interface Stop extends MachineState {
  moment: Moment;
  cause: "breakpoint" | "step" | "change" | "write";
  written: Watchpoint | null;
  /** The innermost call comes first. */
  calls: Call[];
  /** Each call has the scope with the same index. */
  scopes: Scope[];
}

/** A write is blamed on the author's code, but a breakpoint may be on a line of the SDK. */
export function shownCall({ written, calls }: Stop): Call {
  return written ? ownCall(calls) : calls[0];
}

/** It yields the number of each frame that it has looked at. To cancel it, drop it. */
export type Search = Generator<number, Stop | null>;

/** A stop that has been found, but not yet looked at. */
type Finding = Pick<Stop, "moment" | "cause" | "written"> & { hit: Hit };

/** A query, made ready for a tracer. */
interface Plan extends Pick<Watch, "lines" | "locations"> {
  replayer: Replayer;
  /** Null for a hit that the query does not stop for. */
  causeOf(hit: Hit): Pick<Stop, "cause" | "written"> | null;
}

export class StopFinder {
  /** Each is made when it is first needed. */
  private readonly replayers: Partial<Record<TracerKind, Replayer>> = {};

  /** It serves any run of this ROM that has these options. */
  constructor(
    private readonly debug: DebugInfo,
    private readonly options: Partial<MachineOptions>,
  ) {}

  /** The nearest stop strictly after or before `from`, which is a stop's moment or a `frameStart`. */
  search(history: History, from: Moment, direction: Direction, query: Query): Search {
    // Play may go on, and drop checkpoints, while the search is under way.
    const past = { ...history, checkpoints: [...history.checkpoints] };
    const plan = this.plan(query);
    return this.stopOf((direction === "forwards" ? forwards : backwards)(past, from, plan), past, plan);
  }

  private plan({ breakpoints = [], changes = [], writes = [], stepLevel }: Query): Plan {
    const starts = breakpoints.length > 0 || stepLevel !== undefined ? lineStartsOf(this.debug) : null;
    const stops = new Map(breakpoints.map((breakpoint) => [starts?.indexOf(breakpoint), breakpoint]));
    const steps = new Set(starts?.lines.flatMap(({ isOwn }, at) => (isOwn && stepLevel ? [at] : [])));
    const locations = [...changes, ...writes].flatMap((watchpoint, nth) =>
      watchpoint.locations.map((location) => ({ location, onlyChanges: nth < changes.length, watchpoint })),
    );
    const needsLocals = breakpoints.some(({ test }) => test?.needsLocals);
    const replayer = this.replayer(needsLocals ? "locals" : starts ? "lines" : "writes");
    return {
      replayer,
      lines: [...stops.keys(), ...steps].filter((line) => line !== undefined),
      locations,
      causeOf(hit) {
        const holds = ({ test }: { test?: ConditionTest }): boolean =>
          test?.holds(replayer.tracer, hit) ?? true;
        if (hit.kind === "write") {
          const found = hit.watched.map((nth) => locations[nth]).find(({ watchpoint }) => holds(watchpoint));
          return found ? { cause: found.onlyChanges ? "change" : "write", written: found.watchpoint } : null;
        }
        const breakpoint = stops.get(hit.line);
        if (breakpoint && holds(breakpoint)) return { cause: "breakpoint", written: null };
        return steps.has(hit.line) && hit.level <= (stepLevel ?? 0) ? { cause: "step", written: null } : null;
      },
    };
  }

  /** Runs the frame of what the search finds once more, to copy the machine's state and to read the locals. */
  private *stopOf(search: Generator<number, Finding | null>, history: History, plan: Plan): Search {
    const found = yield* search;
    if (!found) return null;
    const { hit: first, ...finding } = found;
    const replayer = hasLocals(this.debug) ? this.replayer("locals") : plan.replayer;
    const { tracer } = replayer;
    let stop: Stop | null = null;
    replayer.replay(history, found.moment.frame, {
      lines: first.kind === "line" ? [first.line] : [],
      locations: plan.locations,
      onHit(hit, moment) {
        if (compareMoments(moment, found.moment) !== 0) return;
        const state = { memory: tracer.machine.memory.slice(), globals: tracer.machine.globals };
        const calls = tracer.calls(hit);
        stop = { ...finding, ...state, calls, scopes: tracer.scopes(hit, calls, state) };
        tracer.unwatch();
      },
    });
    return stop;
  }

  private replayer(kind: TracerKind): Replayer {
    this.replayers[kind] ??= new Replayer(new Tracer(this.debug, this.options, kind));
    return this.replayers[kind];
  }
}

/** Runs a search to its end. */
export function finish(search: Search): Stop | null {
  for (;;) {
    const step = search.next();
    if (step.done) return step.value;
  }
}

function* forwards(history: History, from: Moment, plan: Plan): Generator<number, Finding | null> {
  for (let frame = Math.max(from.frame, firstFrame(history)); frame < history.length; frame++) {
    if (!canStopIn(history, frame, plan)) continue;
    const found = firstAfter(from, history, frame, plan);
    if (found) return found;
    yield frame;
  }
  return null;
}

function* backwards(history: History, from: Moment, plan: Plan): Generator<number, Finding | null> {
  const earliest = firstFrame(history);
  const latest = Math.min(from.entry < 0 ? from.frame - 1 : from.frame, history.length - 1);
  for (let last = latest; last >= earliest; ) {
    // Most steps end in the frame where they began, so that one is tried alone.
    const first = last === latest || last === BOOT ? last : checkpointBefore(history, last).frame;
    let found: Finding | null = null;
    for (let frame = first; frame <= last && canStopIn(history, last, plan); frame++) {
      found = lastBefore(from, history, frame, plan) ?? found;
      yield frame;
    }
    if (found) return found;
    last = first - 1;
  }
  return null;
}

/** False if the plan waits only for writes, and none of those was made between the checkpoints around `frame`. */
function canStopIn({ checkpoints }: History, frame: number, { lines, locations }: Plan): boolean {
  if (lines.length > 0 || frame === BOOT) return true;
  const written = checkpoints.find((checkpoint) => checkpoint.frame > frame)?.written;
  return locations.some(({ location }) => !written || mayHaveWritten(written, location));
}

/** The first thing in a frame that the plan stops for, of those after `limit`. */
function firstAfter(limit: Moment, history: History, frame: number, plan: Plan): Finding | null {
  let found: Finding | null = null;
  const onHit: Watch["onHit"] = (hit, moment) => {
    const cause = compareMoments(moment, limit) > 0 && plan.causeOf(hit);
    if (!cause) return;
    found = { ...cause, moment, hit };
    plan.replayer.tracer.unwatch();
  };
  plan.replayer.replay(history, frame, { ...plan, onHit });
  return found;
}

/** The last thing in a frame that the plan stops for, of those before `limit`. */
function lastBefore(limit: Moment, history: History, frame: number, plan: Plan): Finding | null {
  let found: Finding | null = null;
  const onHit: Watch["onHit"] = (hit, moment) => {
    if (compareMoments(moment, limit) >= 0) return plan.replayer.tracer.unwatch();
    const cause = plan.causeOf(hit);
    if (cause) found = { ...cause, moment, hit };
  };
  plan.replayer.replay(history, frame, { ...plan, onHit });
  return found;
}
