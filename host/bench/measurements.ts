import type { Machine } from "../machine/machine.js";
import { usageProbe } from "../machine/probes/usage.js";
import type { CacheCounts } from "../rom/cost/model.js";
import { stackBoundOf } from "../rom/stack-bound.js";
import { type FrameLog, summariseFrames } from "./frame-log.js";

/** What a run has cost, in the shape that `bench --json` prints. */
export interface Measurements {
  costModel: string;
  /** Frames that ran to their end. */
  frames: number;
  overruns: number;
  /** The first frame that took `frameMax` cycles; null if none ran. */
  worstFrame: number | null;
  cycles: {
    /** The total covers boot, frames and calls, up to any fault. */
    total: number;
    boot: number;
    frameBudget: number;
    frameMean: number;
    frameP99: number;
    frameMax: number;
  };
  /** Null under a cost model that has no cache. */
  cache: CacheCounts | null;
  /** In bytes. */
  memory: {
    ramSize: number;
    /** What the build reserved; null for a ROM that does not say. */
    ramReserved: number | null;
    ramTouched: number;
    ramHighWater: number;
    stackPeak: number;
    /** The most stack that any run can need; null if calls can recurse. */
    stackBound: number | null;
    /** The functions that can come to call themselves. */
    recursive: string[];
    romSize: number;
    romCode: number;
    romData: number;
    romFlash: number;
  };
}

export function measurementsOf(machine: Machine, log: FrameLog): Measurements {
  const { rom, frameBudget } = machine;
  const { frames, overruns, worstFrame, ...perFrame } = summariseFrames(log.cycles, frameBudget);
  const stack = stackBoundOf(rom.module);
  return {
    costModel: machine.options.costModel,
    frames,
    overruns,
    worstFrame,
    cycles: { total: machine.totalCycles, boot: machine.bootCycles, frameBudget, ...perFrame },
    cache: machine.cache,
    memory: {
      ramSize: machine.ram.length,
      ramReserved: rom.ramReserved,
      ...machine.probe(usageProbe).usage(),
      stackBound: stack.bytes,
      recursive: stack.recursive.map(({ name }) => name),
      romSize: rom.sizes.total,
      romCode: rom.sizes.code,
      romData: rom.sizes.data,
      romFlash: rom.sizes.flash,
    },
  };
}
