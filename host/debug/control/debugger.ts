// Stops a run inside a frame, and moves from one such stop to another.
//
// The user's machine only ever runs whole frames. While there is a stop, that machine waits at the end of the stop's
// frame, and the stop holds the copy of memory that a second machine made on its way there.
import { InputError, unlessRefused } from "../../base/errors.js";
import { memoize } from "../../base/memoize.js";
import { formatCount } from "../../base/numbers.js";
import type { Machine, Snapshot } from "../../machine/machine.js";
import type { DebugInfo } from "../debug-info.js";
import { type ConditionTest, conditionTest } from "../locals/line-values.js";
import { BOOT, frameStart } from "../replay/moment.js";
import type { History } from "../replay/replayer.js";
import {
  type Direction,
  finish,
  type Query,
  type Search,
  type Stop,
  StopFinder,
  stepInto,
  stepOver,
  type Watchpoint,
} from "../replay/stop-finder.js";
import type { MachineState } from "../variables/reader.js";
import { Scope } from "../variables/scope.js";
import type { Breakpoints, ChangeBreakpoint, LineBreakpoint } from "./breakpoints.js";
import { onVariable } from "./watchpoints.js";

/** The run that is being debugged. */
interface RecordedRun {
  readonly machine: Machine;
  /** How many frames have run. While the run is rewound, its past reaches beyond this. */
  readonly frame: number;
  readonly past: History;
}

/** Moves the run by whole frames. */
interface Playback {
  /** The frame that the run is at, or soon will be. */
  readonly destination: number;
  pause(paused: boolean): void;
  /** A key that was pressed at one stop still waits at the next. */
  seekKeepingKeys(frame: number): void;
  step(by: 1): void;
}

/** Runs a search without holding up the host, and returns a way to cancel it. */
export type InBackground = (search: Search, done: (stop: Stop | null) => void) => () => void;

/** Tells the user why a command found no stop. */
type Tell = (text: string) => void;

export class Debugger {
  stop: Stop | null = null;
  readonly #finder: StopFinder;
  #cancelSearch: (() => void) | null = null;
  #hasFollowedBoot = false;
  #snapshot: Snapshot | undefined;

  constructor(
    readonly debug: DebugInfo,
    readonly breakpoints: Breakpoints,
    private readonly run: RecordedRun,
    private readonly player: Playback,
    private readonly inBackground: InBackground,
  ) {
    this.#finder = new StopFinder(debug, run.machine.options);
  }

  get isSearching(): boolean {
    return this.#cancelSearch !== null;
  }

  /** The memory and globals to show. It is the same object until the run moves. */
  get state(): MachineState {
    if (this.stop) return this.stop;
    const { machine } = this.run;
    const { frame, totalCycles } = this.#snapshot?.clock ?? {};
    if (!this.#snapshot || frame !== machine.frame || totalCycles !== machine.totalCycles)
      this.#snapshot = machine.snapshot();
    return this.#snapshot;
  }

  /** The variables whose changes stop the run. One that this build does not store is left out. */
  get watchpoints(): Watchpoint[] {
    return this.breakpoints.changes.flatMap((breakpoint) => {
      const watchpoint = unlessRefused(() => onVariable(breakpoint.name, this.scope(null)));
      return watchpoint ? [{ ...watchpoint, test: this.testOf(breakpoint).test }] : [];
    });
  }

  /** The variables as one of the stop's calls sees them. Without a call or a stop, there are no locals. */
  scope(call: number | null): Scope {
    return this.stop?.scopes[call ?? -1] ?? new Scope({ variables: this.debug.variables, state: this.state });
  }

  /** A breakpoint's condition, made ready for this build, or else why that cannot be done. */
  readonly testOf = memoize(
    (breakpoint: LineBreakpoint | ChangeBreakpoint): { test?: ConditionTest; problem?: string } => {
      const { condition } = breakpoint;
      try {
        return {
          test: condition && conditionTest(this.debug, "line" in breakpoint ? breakpoint : null, condition),
        };
      } catch (error) {
        if (error instanceof InputError) return { problem: error.message };
        throw error;
      }
    },
  );

  /** Goes back to whole frames. */
  leave(): void {
    this.cancelSearch();
    this.stop = null;
  }

  cancelSearch(): void {
    this.#cancelSearch?.();
    this.#cancelSearch = null;
  }

  /** Call this after each frame of live play. It pauses if that frame has a breakpoint in it. */
  follow(): void {
    const { frame } = this.run;
    const first = frame === 1 && !this.#hasFollowedBoot ? BOOT : frame - 1;
    this.#hasFollowedBoot = true;
    if (!this.breakpoints.isEmpty) this.#stopFrom(first, this.#anyBreakpoint);
  }

  /** Plays on from the end of the stop's frame, unless a breakpoint comes before that. */
  play(): void {
    this.#search("forwards", this.#anyBreakpoint, () => this.#playOn(), this.player.destination);
  }

  /** Goes to the next breakpoint. Forwards, it follows the recorded keys as far as they go, and then plays on. */
  continue(direction: Direction, tell: Tell): void {
    this.#search(direction, this.#anyBreakpoint, () => {
      if (direction === "backwards") return tell(`No breakpoint was reached ${this.#reach()}`);
      this.#moveTo(this.run.past.length);
      this.#playOn();
    });
  }

  step(direction: Direction, into: boolean, tell: Tell): void {
    const query = { ...this.#anyBreakpoint, ...(into ? stepInto : stepOver(this.stop)) };
    const { machine } = this.run;
    this.#search(direction, query, () => {
      if (direction === "backwards") return tell(`No line ran ${this.#reach()}`);
      this.leave();
      if (machine.fault) return;
      // The next line is in a frame that has yet to run.
      const frame = this.run.past.length;
      this.#moveTo(frame);
      this.player.step(1);
      this.#stopFrom(frame, query);
      if (!this.stop && !machine.fault) tell("No line of the project's own code runs in the next frame");
    });
  }

  findWriter(watchpoint: Watchpoint, tell: Tell): void {
    const query = { writes: [watchpoint] };
    this.#search("backwards", query, () => tell(`Nothing wrote to ${watchpoint.name} ${this.#reach()}`));
  }

  get #anyBreakpoint(): Query {
    const breakpoints = this.breakpoints.lines.map((line) => ({ ...line, test: this.testOf(line).test }));
    return { breakpoints, changes: this.watchpoints };
  }

  #reach(): string {
    const earliest = this.run.past.checkpoints[0].frame;
    const start = earliest === 0 ? "power-on" : `frame ${formatCount(earliest)}, the earliest that is kept,`;
    return `between ${start} and here`;
  }

  /** Searches the frames that have just run, at once. */
  #stopFrom(frame: number, query: Query): void {
    const stop = finish(this.#finder.search(this.run.past, frameStart(frame), "forwards", query));
    if (stop) this.#arrive(stop);
  }

  #search(direction: Direction, query: Query, notFound: () => void, length = this.run.past.length): void {
    this.cancelSearch();
    this.player.pause(true);
    const from = this.stop?.moment ?? frameStart(this.player.destination);
    const search = this.#finder.search({ ...this.run.past, length }, from, direction, query);
    this.#cancelSearch = this.inBackground(search, (stop) => {
      this.#cancelSearch = null;
      if (stop) this.#arrive(stop);
      else notFound();
    });
  }

  #arrive(stop: Stop): void {
    this.stop = stop;
    this.#hasFollowedBoot = true;
    this.player.pause(true);
    this.#moveTo(stop.moment.frame + 1);
  }

  #playOn(): void {
    this.leave();
    this.player.pause(false);
  }

  #moveTo(frame: number): void {
    if (this.player.destination !== frame) this.player.seekKeepingKeys(frame);
  }
}
