// The state of one function's pricing: arm9-2's pass, and what this model notes beside it.
import type { Operand } from "../arm9-2/operand.js";
import type { Pass } from "../arm9-2/pass.js";
import type { Absorbable } from "./absorbable.js";
import type { Structure } from "./structure.js";
import type { Values } from "./values.js";

export interface Translation extends Pass {
  structure: Structure;
  values: Values;
  absorbable: Absorbable;
  /** For each instruction, how many ARM instructions its price pays for beyond the usual ones. */
  extraWords: Int32Array;
  /** For each instruction, the words of code that are not part of its price without spills: spills, and inlined functions. */
  addedWords: Int32Array;
  /** The two halves of each `i64` constant. */
  halves: Map<Operand, number[]>;
  /** Where the tests are whose outcome is known on the way to them. */
  foregone: number[];
  /** Where the calls are that return, and that may change the scratch registers. */
  calls: number[];
}

/** Charges for further ARM instructions, of one cycle each. */
export function addInstructions({ prices, extraWords }: Translation, at: number, count: number): void {
  if (count === 0) return;
  prices.charge(at, count);
  extraWords[at] += count;
}
