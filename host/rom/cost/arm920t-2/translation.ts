// The state of one function's pricing: arm9-2's pass, and what this model notes beside it.
import type { Operand } from "../arm9-2/operand.js";
import type { Pass } from "../arm9-2/pass.js";
import type { KeptShifts } from "./kept-shifts.js";
import type { Structure } from "./structure.js";
import type { Values } from "./values.js";

export interface Translation extends Pass {
  structure: Structure;
  values: Values;
  keptShifts: KeptShifts;
  /** For each instruction, how many ARM instructions it needs beyond its usual ones. */
  extraWords: Int32Array;
  /** For each instruction, how many ARM instructions load and store its spilled values. */
  spillWords: Int32Array;
  /** The two halves of each `i64` constant. */
  halves: Map<Operand, number[]>;
  /** Where the calls are that return, and that may change the scratch registers. */
  calls: number[];
}

/** Charges for further ARM instructions, of one cycle each. */
export function addInstructions({ prices, extraWords }: Translation, at: number, count: number): void {
  if (count === 0) return;
  prices.charge(at, count);
  extraWords[at] += count;
}
