// A ROM run as ARM code beside a metered machine, from that machine's power-on:
//
//   const arm = new ArmRun(rom);
//   const machine = new Machine(rom, options, { observer: arm });
//
// A difference between the two makes the machine's own call throw an `ArmMismatch`.
import type { Answer, Entry, EntryObserver } from "../machine/observer.js";
import type { Value } from "../machine/processor.js";
import type { CostModel } from "../rom/cost/model.js";
import type { Rom } from "../rom/rom.js";
import { requireGcc } from "./compile/gcc.js";
import { loadImage } from "./compile/image.js";
import { MAPPED_IMPORTS } from "./compile/program.js";
import { Core } from "./core/core.js";
import { Follower } from "./follower.js";
import { STACK_TOP } from "./layout.js";
import {
  type ArmCounts,
  ArmMismatch,
  type ArmSummary,
  type FunctionCycles,
  type UnalignedAccesses,
} from "./results.js";

export interface ArmHooks {
  /** The ROM's code is not in the cache, and is about to be compiled. */
  onCompile?(): void;
  /** About every 50 million cycles, even within one entry. */
  onProgress?(cycles: number, during: Entry["during"]): void;
  /** The runs have differed, and both are about to start again. */
  onRestart?(): void;
}

/**
 * GCC takes it that two accesses of one size never partly overlap, which unaligned words can, and so can 64-bit
 * values on a word. It also takes accesses at different constant addresses to be apart, whatever their widths. So if
 * the runs differ, they are made again with slower code that does without those assumptions.
 */
export function withArmRun<Result>(rom: Rom, hooks: ArmHooks, run: (arm: ArmRun) => Result): Result {
  try {
    return run(new ArmRun(rom, hooks));
  } catch (error) {
    if (!(error instanceof ArmMismatch)) throw error;
    hooks.onRestart?.();
    return run(new ArmRun(rom, hooks, true));
  }
}

export class ArmRun implements EntryObserver {
  /** The compiler's name and version. Another makes other code, with other counts. */
  readonly compiler = requireGcc();
  /** The cycles of each frame that has ended. */
  readonly frameCycles: number[] = [];
  private readonly codeBytes: number;
  private readonly core: Core;
  private readonly follower: Follower;
  private readonly unalignedByFunction = new Map<number, UnalignedAccesses>();
  private entry: Entry = { index: 0, args: [], during: "boot", memory: new Uint8Array() };
  /** An error that arose while the metered ROM was running. It is thrown once the ROM has returned. */
  private failure: unknown = null;
  /** After a fault or a difference, the counts stay as they were before that entry. */
  private hasEnded = false;

  // The next four fields hold their values from the end of the last entry.
  private counts: ArmCounts;
  private readonly selfCycles: BigInt64Array;
  private stackPeak = 0;
  private call: ArmSummary["call"] = null;

  /** Compiles the ROM if need be. Without the compiler, an `InputError` says how to install it. */
  constructor(
    private readonly rom: Rom,
    hooks: ArmHooks = {},
    mayOverlap = false,
  ) {
    const image = loadImage(rom, hooks.onCompile, mayOverlap);
    this.codeBytes = image.code.end - image.code.start;
    this.core = new Core({
      ...image,
      onUnaligned: (address, bytes) => this.noteUnaligned(address, bytes),
    });
    this.follower = new Follower(rom.module, image.entries, this.core, () =>
      hooks.onProgress?.(this.core.clock.cycles, this.entry.during),
    );
    this.counts = countsOf(this.core);
    this.selfCycles = new BigInt64Array(rom.module.functions.length);
  }

  get summary(): ArmSummary {
    const { counts, codeBytes, stackPeak, call } = this;
    const frameMax = this.frameCycles.reduce((most, cycles) => Math.max(most, cycles), 0);
    return { ...counts, frameMax, codeBytes, stackPeak, call };
  }

  /** The functions that ran, hottest first. They add up to the summary's cycles. */
  get functions(): FunctionCycles[] {
    return this.rom.module.functions
      .map(({ name }, index) => ({ index, name, cycles: Number(this.selfCycles[index]) }))
      .filter(({ cycles }) => cycles > 0)
      .sort((a, b) => b.cycles - a.cycles);
  }

  get unaligned(): UnalignedAccesses[] {
    return [...this.unalignedByFunction.values()];
  }

  /** So that what follows is measured apart from what came before. */
  emptyDataCache(): void {
    this.core.timing.dataCache.empty();
  }

  /** The caches replace lines as the machine's cost model does, so that the two can be compared. */
  attached({ replacement }: CostModel): void {
    this.core.timing.instructionCache.choose(replacement);
    this.core.timing.dataCache.choose(replacement);
  }

  entering(entry: Entry): void {
    if (this.hasEnded) return;
    this.entry = entry;
    this.follower.begin(entry);
  }

  answered(answer: Answer, cycles: number): void {
    if (this.hasEnded || this.failure || MAPPED_IMPORTS.has(answer.name)) return;
    try {
      this.follower.answer(this.entry, answer, cycles);
    } catch (error) {
      this.failure = error;
    }
  }

  left(results: readonly Value[] | null, cycles: number, stackInRam: number): void {
    if (this.hasEnded) return;
    const { during } = this.entry;
    try {
      // The compiler may do anything on a path that leads to a trap, so nothing is compared after a fault.
      if (results === null) this.end();
      else if (this.failure) throw this.failure;
      else {
        this.follower.finish(this.entry, results, cycles);
        this.record(during, results, stackInRam);
      }
    } catch (error) {
      this.end();
      throw error;
    }
  }

  private record(during: Entry["during"], results: readonly Value[], stackInRam: number): void {
    const [before, after] = [this.counts, countsOf(this.core)];
    const [cycles, coreCycles] = [after.cycles - before.cycles, after.coreCycles - before.coreCycles];
    if (typeof during === "number") this.frameCycles[during] = (this.frameCycles[during] ?? 0) + cycles;
    if (during === "call") this.call = { results: [...results], cycles, coreCycles };
    this.counts = after;
    this.selfCycles.set(this.core.profile);
    this.stackPeak = Math.max(this.stackPeak, STACK_TOP - this.core.lowestStack + stackInRam);
  }

  private end(): void {
    const { during } = this.entry;
    this.hasEnded = true;
    if (typeof during === "number") this.frameCycles.length = during;
  }

  private noteUnaligned(address: number, bytes: number): void {
    const current = this.core.runningFunction;
    const known = this.unalignedByFunction.get(current);
    if (known) known.count++;
    else {
      const { name } = this.rom.module.functions[current];
      const { during } = this.entry;
      this.unalignedByFunction.set(current, { function: name, count: 1, address, bytes, during });
    }
  }
}

function countsOf({ clock, timing }: Core): ArmCounts {
  return {
    cycles: clock.cycles,
    coreCycles: clock.coreCycles,
    writeStallCycles: timing.writeStallCycles,
    instructions: clock.instructions,
    instructionMisses: timing.instructionCache.misses,
    dataMisses: timing.dataCache.misses,
  };
}
