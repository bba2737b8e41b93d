// Finds moments in a run's past: breakpoints, writes and steps, forwards or backwards.
//
// Every run replays exactly, so stopping is a replay on a second machine that copies its state at the right moment.
// Going backwards replays the stretches between checkpoints, latest first. The user's machine is never touched.
import type { MachineOptions } from "../../machine/options.js";
import type { Hit, Location, Watched } from "../../machine/probes/watch-reader.js";
import { mayHaveWritten } from "../../machine/probes/written.js";
import type { Call, DebugInfo } from "../debug-info.js";
import type { Place } from "../place.js";
import type { MachineState } from "../variables/reader.js";
import { lineStartsOf } from "./line-starts.js";
import { BOOT, compareMoments, type Moment } from "./moment.js";
import { checkpointBefore, firstFrame, type History, Replayer } from "./replayer.js";
import { Tracer, type Watch } from "./tracer.js";

export type Direction = "forwards" | "backwards";

/** A variable, a byte or a pixel whose writes are looked for. */
export interface Watchpoint {
  name: string;
  locations: Location[];
}

/** What to stop for. A search ends at the nearest of them all. */
export interface Query {
  /** Stops before the line runs. One that has no code is never reached. */
  breakpoints?: readonly Place[];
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
}

/** It yields the number of each frame that it has looked at. To cancel it, drop it. */
export type Search = Generator<number, Stop | null>;

/** A query, made ready for a tracer. */
interface Plan {
  replayer: Replayer;
  lines: number[];
  locations: (Watched & { watchpoint: Watchpoint })[];
  /** Null for a hit that the query does not stop for. */
  causeOf(hit: Hit): Stop["cause"] | null;
}

export class StopFinder {
  /** Each is made when it is first needed. */
  private readonly replayers: { lines?: Replayer; writes?: Replayer } = {};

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
    return direction === "forwards" ? forwards(past, from, plan) : backwards(past, from, plan);
  }

  private plan({ breakpoints = [], changes = [], writes = [], stepLevel }: Query): Plan {
    const starts = breakpoints.length > 0 || stepLevel !== undefined ? lineStartsOf(this.debug) : null;
    const stops = new Set(breakpoints.flatMap((line) => starts?.indexOf(line) ?? []));
    const steps = starts?.lines.flatMap(({ isOwn }, at) => (isOwn && stepLevel ? [at] : [])) ?? [];
    const locations = [...changes, ...writes].flatMap((watchpoint, nth) =>
      watchpoint.locations.map((location) => ({ location, onlyChanges: nth < changes.length, watchpoint })),
    );
    const variant = starts ? "lines" : "writes";
    this.replayers[variant] ??= new Replayer(new Tracer(this.debug, this.options, starts));
    return {
      replayer: this.replayers[variant],
      lines: [...stops, ...steps],
      locations,
      causeOf(hit) {
        if (hit.kind === "write") return locations[hit.watched[0]].onlyChanges ? "change" : "write";
        if (stops.has(hit.line)) return "breakpoint";
        return hit.level <= (stepLevel ?? 0) ? "step" : null;
      },
    };
  }
}

/** Runs a search to its end. */
export function finish(search: Search): Stop | null {
  for (;;) {
    const step = search.next();
    if (step.done) return step.value;
  }
}

function* forwards(history: History, from: Moment, plan: Plan): Search {
  for (let frame = Math.max(from.frame, firstFrame(history)); frame < history.length; frame++) {
    if (!canStopIn(history, frame, plan)) continue;
    const stop = firstStop(history, frame, plan, (moment) => compareMoments(moment, from) > 0);
    if (stop) return stop;
    yield frame;
  }
  return null;
}

function* backwards(history: History, from: Moment, plan: Plan): Search {
  const earliest = firstFrame(history);
  const latest = Math.min(from.entry < 0 ? from.frame - 1 : from.frame, history.length - 1);
  for (let last = latest; last >= earliest; ) {
    // Most steps end in the frame where they began, so that one is tried alone.
    const first = last === latest || last === BOOT ? last : checkpointBefore(history, last).frame;
    const found = canStopIn(history, last, plan) ? yield* lastMoment(history, first, last, plan, from) : null;
    if (found) return firstStop(history, found.frame, plan, (moment) => compareMoments(moment, found) === 0);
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

/** The last moment in frames `first` to `last` that the plan stops for, of those before `limit`. */
function* lastMoment(
  history: History,
  first: number,
  last: number,
  plan: Plan,
  limit: Moment,
): Generator<number, Moment | null> {
  let found: Moment | null = null;
  for (let frame = first; frame <= last; frame++) {
    replay(history, frame, plan, (hit, moment) => {
      if (compareMoments(moment, limit) >= 0) plan.replayer.tracer.unwatch();
      else if (plan.causeOf(hit)) found = moment;
    });
    yield frame;
  }
  return found;
}

function firstStop(
  history: History,
  frame: number,
  plan: Plan,
  isWanted: (moment: Moment) => boolean,
): Stop | null {
  const { tracer } = plan.replayer;
  let stop: Stop | null = null;
  replay(history, frame, plan, (hit, moment) => {
    const cause = isWanted(moment) && plan.causeOf(hit);
    if (!cause) return;
    const { memory, globals } = tracer.machine;
    const written = hit.kind === "write" ? plan.locations[hit.watched[0]].watchpoint : null;
    stop = { moment, cause, written, memory: memory.slice(), globals, calls: tracer.calls(hit) };
    tracer.unwatch();
  });
  return stop;
}

function replay(history: History, frame: number, plan: Plan, onHit: Watch["onHit"]): void {
  plan.replayer.replay(history, frame, { lines: plan.lines, locations: plan.locations, onHit });
}
