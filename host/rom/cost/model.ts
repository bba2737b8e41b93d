import type { ImportName } from "../imports.js";
import type { Module, RomFunction } from "../module.js";

/** What one instruction costs. All are whole numbers of cycles. */
export interface Price {
  /**
   * Charged when control flows through it. So `loop` is charged once, on the way in; `else` when the
   * first arm runs into it; and `end` when it is reached from above, not by a branch.
   */
  cycles: number;
  /** More, when a `br_if` branches or an `if` skips its first arm. */
  taken?: number;
  /** More for a division, for each of q = max(0, clz(|divisor|) - clz(|dividend|) + 1) quotient bits. */
  perBit?: number;
}

/** A price by length: `fixed + ceil(perByte * length)`, where `perByte` is a multiple of 1/256. */
export interface Rate {
  fixed: number;
  perByte: number;
}

export interface FunctionPrices {
  /** Charged to the function each time that it starts. */
  entry: number;
  /** One for each instruction. That of a direct call to an import, or of bulk memory, is not used: rates are. */
  code: Price[];
}

/** A cost table. Every loop and every call must cost something, or the watchdog could not end them. */
export interface CostModel {
  name: string;
  price(fn: RomFunction, module: Module): FunctionPrices;
  copy: Rate;
  fill: Rate;
  imports: Record<ImportName, Rate>;
}

export function rateCycles({ fixed, perByte }: Rate, length: number): number {
  return fixed + Math.ceil(perByte * length);
}
