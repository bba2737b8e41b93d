// Finds moments in a run's past: breakpoints, writes and steps, forwards or backwards.
//
// Every run replays exactly, so stopping is a replay on a second machine that copies its state at the right moment.
// Going backwards replays the stretches between checkpoints, latest first. The user's machine is never touched.
import { InputError } from "../../base/errors.js";
import type { MachineOptions } from "../../machine/options.js";
import type { Hit, Location, Watched } from "../../machine/probes/watch-reader.js";
import { mayHaveWritten } from "../../machine/probes/written.js";
import type { Value } from "../../machine/processor.js";
import type { Rom } from "../../rom/rom.js";
import type { Call, DebugInfo } from "../debug-info.js";
import type { Place } from "../place.js";
import { lineStartsOf } from "./line-starts.js";
import { BOOT, compareMoments, frameStart, type Moment } from "./moment.js";
import { checkpointBefore, firstFrame, type History, Replayer } from "./replayer.js";
import { Tracer, type Watch } from "./tracer.js";

export type Direction = "forwards" | "backwards";

/** What to stop for. A search ends at the nearest of them all. */
export interface Query {
  /** Stops before the line runs. One that has no code is never reached. */
  breakpoints?: readonly Place[];
  /** Stops after a write that changes one of these. */
  changes?: readonly Location[];
  /** Stops after any write to one of these. Backwards, that answers "who wrote this?". */
  writes?: readonly Location[];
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

export type Cause =
  | { kind: "breakpoint" | "step" }
  /** `location` is the query's own object, and `before` is what it held: bytes, or a global's value. */
  | { kind: "change" | "write"; location: Location; before: Uint8Array | Value | undefined };

/** The machine at a moment. Plain data. */
export interface Stop {
  /** Its `cycles` are those spent in the frame so far. */
  moment: Moment;
  cause: Cause;
  /** The LCD, half drawn as it may be, and RAM. */
  memory: Uint8Array;
  /** The mutable ones, as in a snapshot. */
  globals: Value[];
  /** Innermost first. */
  calls: Call[];
}

export interface SearchResult {
  stop: Stop | null;
  /** The last frame that was looked at, which may be `BOOT`. */
  reached: number;
}

/** It yields the number of each frame that it has looked at. To cancel it, drop it. */
export type Search = Generator<number, SearchResult>;

/** A query, made ready for a tracer. */
interface Plan {
  replayer: Replayer;
  lines: number[];
  locations: Watched[];
  /** Null for a hit that the query does not stop for. */
  kindOf(hit: Hit): Cause["kind"] | null;
}

export class Debugger {
  /** Each is made when it is first needed. */
  private readonly replayers: { lines?: Replayer; writes?: Replayer } = {};

  /** For the runs of one ROM with the same options. */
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

  /** For live play: the first stop in the frame that has just run. Asked for each frame in turn, it runs only that one. */
  follow(history: History, query: Query): Stop | null {
    return finish(this.search(history, frameStart(history.length - 1), "forwards", query)).stop;
  }

  private plan({ breakpoints = [], changes = [], writes = [], stepLevel }: Query): Plan {
    const starts = breakpoints.length > 0 || stepLevel !== undefined ? lineStartsOf(this.debug) : null;
    const stops = new Set(breakpoints.flatMap((line) => starts?.indexOf(line) ?? []));
    const steps = starts?.lines.flatMap(({ isOwn }, at) => (isOwn && stepLevel ? [at] : [])) ?? [];
    const locations = [...changes, ...writes].map((location, nth) => ({
      location: checkLocation(this.debug.rom, location),
      onlyChanges: nth < changes.length,
    }));
    const variant = starts ? "lines" : "writes";
    this.replayers[variant] ??= new Replayer(new Tracer(this.debug, this.options, starts));
    return {
      replayer: this.replayers[variant],
      lines: [...stops, ...steps],
      locations,
      kindOf(hit) {
        if (hit.kind === "write") return locations[hit.watched[0]].onlyChanges ? "change" : "write";
        if (stops.has(hit.line)) return "breakpoint";
        return hit.level <= (stepLevel ?? 0) ? "step" : null;
      },
    };
  }
}

/** Runs a search to its end. */
export function finish(search: Search): SearchResult {
  for (;;) {
    const step = search.next();
    if (step.done) return step.value;
  }
}

function checkLocation({ module, memoryBytes }: Rom, location: Location): Location {
  const isValid =
    "global" in location
      ? module.globals[location.global] !== undefined
      : [location.address, location.bytes].every((value) => Number.isInteger(value) && value >= 0) &&
        location.address + location.bytes <= memoryBytes;
  if (!isValid) throw new InputError(`the ROM has no location ${JSON.stringify(location)}`);
  return location;
}

function* forwards(history: History, from: Moment, plan: Plan): Search {
  for (let frame = Math.max(from.frame, firstFrame(history)); frame < history.length; frame++) {
    if (!canStopIn(history, frame, plan)) continue;
    const stop = firstStop(history, frame, plan, (moment) => compareMoments(moment, from) > 0);
    if (stop) return { stop, reached: frame };
    yield frame;
  }
  return { stop: null, reached: history.length - 1 };
}

function* backwards(history: History, from: Moment, plan: Plan): Search {
  const earliest = firstFrame(history);
  const latest = Math.min(from.entry < 0 ? from.frame - 1 : from.frame, history.length - 1);
  for (let last = latest; last >= earliest; ) {
    // Most steps end in the frame where they began, so that one is tried alone.
    const first = last === latest || last === BOOT ? last : checkpointBefore(history, last).frame;
    const found = canStopIn(history, last, plan) ? yield* lastMoment(history, first, last, plan, from) : null;
    if (found) {
      const stop = firstStop(history, found.frame, plan, (moment) => compareMoments(moment, found) === 0);
      return { stop, reached: found.frame };
    }
    last = first - 1;
  }
  return { stop: null, reached: earliest };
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
      else if (plan.kindOf(hit)) found = moment;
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
    const kind = isWanted(moment) && plan.kindOf(hit);
    if (!kind) return;
    const [nth] = hit.kind === "write" ? hit.watched : [];
    const cause: Cause =
      kind === "breakpoint" || kind === "step"
        ? { kind }
        : { kind, location: plan.locations[nth].location, before: tracer.before(nth) };
    stop = {
      moment,
      cause,
      memory: tracer.machine.memory.slice(),
      globals: tracer.globals,
      calls: tracer.calls(hit),
    };
    tracer.unwatch();
  });
  return stop;
}

function replay(history: History, frame: number, plan: Plan, onHit: Watch["onHit"]): void {
  plan.replayer.replay(history, frame, { lines: plan.lines, locations: plan.locations, onHit });
}
