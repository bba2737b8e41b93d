// A machine that reports the lines and writes that it is asked to watch, each with its moment.
import { Machine, type MachineParts } from "../../machine/machine.js";
import type { MachineOptions } from "../../machine/options.js";
import { Peripherals } from "../../machine/peripherals.js";
import { watchProbe } from "../../machine/probes/watch.js";
import type { Hit, Watched, WatchReader } from "../../machine/probes/watch-reader.js";
import type { Value } from "../../machine/processor.js";
import type { Call, DebugInfo } from "../debug-info.js";
import type { LineStarts } from "./line-starts.js";
import { AFTER_LINES, BOOT, type Moment } from "./moment.js";

export interface Watch {
  /** By index in the `LineStarts`. */
  lines: readonly number[];
  locations: readonly Watched[];
  /** Called while the ROM runs, so the tracer's memory, globals and calls are those of that moment. */
  onHit(hit: Hit, moment: Moment): void;
  /** The ROM's code is about to be entered. */
  onEntry?(): void;
}

const WRITES_ONLY = watchProbe(null);

export class Tracer {
  readonly machine: Machine;
  private readonly reader: WatchReader;
  private readonly mutableGlobals: number[];
  /** The frame that is running, how far it has got, and the machine's total of cycles when it began. */
  private running = { frame: BOOT, entry: -1, startCycles: 0 };

  /** Without `starts` it cannot watch lines. Call `boot` or restore a snapshot before running frames. */
  constructor(
    private readonly debug: DebugInfo,
    options: Partial<MachineOptions>,
    starts: LineStarts | null,
    onEvent?: MachineParts["onEvent"],
  ) {
    const { rom } = debug;
    const probe = starts?.probe ?? WRITES_ONLY;
    // A machine boots as it is made, before anything can be watched. That boot is not the one to report.
    let isMade = false;
    this.machine = new Machine(rom, options, {
      probes: [probe],
      onEvent: (event, frame) => isMade && onEvent?.(event, frame),
    });
    isMade = true;
    this.reader = this.machine.probe(probe);
    this.mutableGlobals = rom.module.globals.flatMap(({ mutable }, index) => (mutable ? [index] : []));
  }

  /** The mutable ones, as in a snapshot. */
  get globals(): Value[] {
    return this.mutableGlobals.map((index) => this.reader.global(index));
  }

  watch({ lines, locations, onHit, onEntry }: Watch): void {
    this.reader.watch(lines, locations, {
      entering: () => {
        this.running.entry++;
        onEntry?.();
      },
      hit: (hit) => onHit(hit, this.momentOf(hit)),
    });
  }

  /** During `onHit` or `onEntry`: replaces the watched locations at once. */
  rewatch(locations: readonly Watched[]): void {
    this.reader.rewatch(locations);
  }

  unwatch(): void {
    this.reader.unwatch();
  }

  /** Powers on, with the store that the options give rather than what the ROM has saved since. */
  boot(): void {
    const { machine } = this;
    machine.restore({ ...machine.snapshot(), devices: new Peripherals(machine.options).snapshot() });
    this.running = { frame: BOOT, entry: -1, startCycles: 0 };
    machine.reset();
  }

  runFrame(): void {
    const { machine } = this;
    this.running = { frame: machine.frame, entry: -1, startCycles: machine.totalCycles };
    machine.runFrame();
  }

  /** During `onHit`: the active calls, innermost first. This takes far longer than a hit does. */
  calls(hit: Hit): Call[] {
    const calls = this.debug.callsOf(this.reader.calls(hit));
    // At the start of a line, the inlined calls in it have yet to be made.
    return hit.kind === "line" ? calls.slice(-hit.level) : calls;
  }

  /** During `onHit`: what one of the watched locations held before the write. */
  before(nth: number): Uint8Array | Value | undefined {
    return this.reader.before(nth);
  }

  private momentOf(hit: Hit): Moment {
    const { frame, entry, startCycles } = this.running;
    return {
      frame,
      entry,
      cycles: this.machine.totalCycles - startCycles + hit.cycles,
      depth: hit.depth,
      offset: hit.offset ?? 0,
      order: hit.kind === "line" ? hit.inlined : AFTER_LINES,
    };
  }
}
