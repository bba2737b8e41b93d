// A machine that reports the lines and writes that it is asked to watch, each with its moment.
import type { ExportCall } from "../../machine/call.js";
import { Machine, type MachineParts } from "../../machine/machine.js";
import type { MachineOptions } from "../../machine/options.js";
import { Peripherals } from "../../machine/peripherals.js";
import { watchProbe } from "../../machine/probes/watch.js";
import type { Hit, Watched, WatchReader } from "../../machine/probes/watch-reader.js";
import { playFrames } from "../../machine/script.js";
import type { Call, DebugInfo } from "../debug-info.js";
import { LocalsReader } from "../locals/locals-reader.js";
import type { MachineState } from "../variables/reader.js";
import { Scope } from "../variables/scope.js";
import { lineStartsOf } from "./line-starts.js";
import { AFTER_LINES, BOOT, type Moment } from "./moment.js";

export interface Watch {
  /** Each line is an index into those of the `LineStarts`. */
  lines: readonly number[];
  locations: readonly Watched[];
  /** Called while the ROM runs, so the tracer's memory, globals and calls are those of that moment. */
  onHit(hit: Hit, moment: Moment): void;
  /** The ROM's code is about to be entered. */
  onEntry?(): void;
}

const WRITES_ONLY = watchProbe(null);

/** Each kind of tracer can do all that those before it can, and is slower. */
export type TracerKind = "writes" | "lines" | "locals";

export class Tracer {
  readonly machine: Machine;
  readonly locals: LocalsReader | null;
  private readonly reader: WatchReader;

  /** Call `boot` or restore a snapshot before running frames. */
  constructor(
    private readonly debug: DebugInfo,
    options: Partial<MachineOptions>,
    kind: TracerKind,
    onEvent?: MachineParts["onEvent"],
  ) {
    const { rom } = debug;
    const probe = kind === "writes" ? WRITES_ONLY : lineStartsOf(debug).probe;
    // A machine boots as it is made, before anything can be watched. That boot is not the one to report.
    let isMade = false;
    this.machine = new Machine(rom, options, {
      probes: kind === "locals" ? [...LocalsReader.probesFor(debug), probe] : [probe],
      onEvent: (event, frame) => isMade && onEvent?.(event, frame),
    });
    isMade = true;
    this.reader = this.machine.probe(probe);
    this.locals = kind === "locals" ? new LocalsReader(debug, this.machine) : null;
  }

  /** During `onHit` or `onEntry`: replaces the watched locations at once. */
  rewatch(locations: readonly Watched[]): void {
    this.reader.rewatch(locations);
  }

  /** During `onHit`: ignores the rest of the frame. */
  unwatch(): void {
    this.reader.unwatch();
  }

  /** Powers on, with the store that the options give rather than what the ROM has saved since. */
  boot(watch: Watch): void {
    const { machine } = this;
    machine.restore({ ...machine.snapshot(), devices: new Peripherals(machine.options).snapshot() });
    this.trace(BOOT, watch, (booting) => booting.reset());
  }

  /** Runs the next frame, after the keys that `events` has for it. */
  runFrame(events: number[], watch: Watch): void {
    this.trace(this.machine.frame, watch, (machine) => playFrames(machine, events, machine.frame + 1).next());
  }

  /** Calls an export between frames. Its moments have the number of the next frame. */
  call({ name, args }: ExportCall, watch: Watch): void {
    this.trace(this.machine.frame, watch, (machine) => machine.call(name, args));
  }

  /** During `onHit`: the active calls, innermost first. This takes far longer than a hit does. */
  calls(hit: Hit): Call[] {
    const calls = this.debug.callsOf(this.reader.calls(hit));
    // At the start of a line, the inlined calls in it have yet to be made.
    return hit.kind === "line" ? calls.slice(-hit.level) : calls;
  }

  /** During `onHit`: the variables of each of `calls`, which last. `state` is a copy of the machine's. */
  scopes(hit: Hit, calls: Call[], state: MachineState): Scope[] {
    const found = this.locals?.inspectOnce(hit, (live) => {
      const memory = live[0]?.state.memory.slice();
      return live.map(({ variables, state }) => ({ variables, state: { ...state, memory } }));
    });
    const none = { variables: this.debug.variables, state };
    return calls.map(({ place }) => new Scope((place && found?.shift()) ?? none, state));
  }

  private trace(
    frame: number,
    { lines, locations, onHit, onEntry }: Watch,
    run: (machine: Machine) => void,
  ): void {
    const { machine, reader, locals } = this;
    const startCycles = frame === BOOT ? 0 : machine.totalCycles;
    const start = locals && machine.snapshot();
    let entry = -1;
    reader.watch(lines, locations, {
      entering() {
        entry++;
        if (start) locals.entering({ start, run }, entry);
        onEntry?.();
      },
      hit(hit) {
        const cycles = machine.totalCycles - startCycles + hit.cycles;
        const order = hit.kind === "line" ? hit.inlined : AFTER_LINES;
        onHit(hit, { frame, entry, cycles, depth: hit.depth, offset: hit.offset ?? 0, order });
      },
    });
    try {
      run(machine);
    } finally {
      reader.unwatch();
    }
  }
}
