// What both profiles, by calls and by lines, say about why code is slow.
import { LINE_FILL_CYCLES } from "../../rom/cost/memory-system.js";

/** These explain a count of cycles, and add nothing to it. Each is 0 under a cost model that lacks its cause. */
export interface Costs {
  /** The cycles that were spent waiting for memory, whether for data or for code. */
  waits: number;
  /** The cycles that were spent moving values to and from the stack, for want of registers. */
  spills: number;
  /** The lines of code that were fetched into the instruction cache. */
  instructionMisses: number;
}

export function noCosts(): Costs {
  return { waits: 0, spills: 0, instructionMisses: 0 };
}

/** Takes the cycles of waiting for data, and those for code. */
export function waitCosts(data: number, code: number): Costs {
  return { waits: data + code, spills: 0, instructionMisses: code / LINE_FILL_CYCLES };
}

export function addCosts(sum: Costs, more: Costs): void {
  sum.waits += more.waits;
  sum.spills += more.spills;
  sum.instructionMisses += more.instructionMisses;
}

/** Whether a straight run of instructions ends at this one: control may leave there, join there, or stop there having paid. */
export function endsARun(op: string): boolean {
  return /^(br|call|loop|if|else|end|return|unreachable|memory\.(copy|fill))/.test(op);
}
