// What a run as ARM code yields.
import type { Entry } from "../machine/observer.js";
import type { Value } from "../machine/processor.js";

export interface ArmCounts {
  cycles: number;
  /** The cycles without the waits for memory. */
  coreCycles: number;
  /** The part of the waits that is for the write buffer. The rest is for lines being filled. */
  writeStallCycles: number;
  instructions: number;
  instructionMisses: number;
  /** Reads that filled a line. A store never does. */
  dataMisses: number;
}

/** The counts cover boot, frames and calls. An entry in which the metered run faulted is left out. */
export interface ArmSummary extends ArmCounts {
  frameMax: number;
  /** Code and constants, with the library routines that they use. */
  codeBytes: number;
  /** The peak of the processor's stack plus that of any stack in RAM, in the entry where that sum is largest. */
  stackPeak: number;
  /** The last call of an export. Its results are the same as the metered run's. */
  call: { results: Value[]; cycles: number; coreCycles: number } | null;
}

export interface FunctionCycles {
  /** An index into the module's `functions`. */
  index: number;
  name: string;
  /** Its own instructions, even where they were inlined, and the library routines that they call. */
  cycles: number;
}

/** A function that makes accesses which a real ARM9 would get wrong. The details describe the first one. */
export interface UnalignedAccesses {
  function: string;
  count: number;
  address: number;
  /** 2, or 4; a 64-bit access counts as two of 4. */
  bytes: number;
  during: Entry["during"];
}

export function describeMoment(during: Entry["during"]): string {
  if (typeof during === "number") return `frame ${during}`;
  return during === "boot" ? "boot" : "the call";
}

/** The ARM code did not do what the metered run did, so its counts would be of other work. */
export class ArmMismatch extends Error {
  override name = "ArmMismatch";

  constructor(
    readonly during: Entry["during"],
    problem: string,
  ) {
    super(`the ARM run differs from the metered run in ${describeMoment(during)}: ${problem}`);
  }
}
