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
  /** The part of `cycles` that moves values to and from the stack, for want of registers. */
  spills?: number;
}

export interface FunctionPrices {
  /** Charged to the function each time that it starts. */
  entry: number;
  /** One for each instruction. Bulk memory is priced by its rate instead, and an import adds its own price. */
  code: Price[];
}
