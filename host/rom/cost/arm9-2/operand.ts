/** A local that changes only by a constant, at the end of each turn. */
export interface LoopCounter {
  /** The index of that addition. */
  step: number;
  /** Whether it has been used to make an address. */
  indexes: boolean;
  /** Whether it has been used for more than addresses and comparisons, so that a pointer cannot replace it. */
  isNeeded: boolean;
}

/**
 * How a value was made, which decides whether the ARM instruction that uses it can absorb that work at no cost.
 * A `shift` by a constant can be absorbed as an operand, a `sum` as an address, a `product` in an addition, and a
 * `flag` as a condition. Making any form but a plain `register` also sets the condition flags at no cost.
 */
export type Form = "register" | "result" | "shift" | "sum" | "product" | "flag";

/** What is known of a value on the operand stack or in a local. */
export interface Operand {
  /** The instruction that made it, or -1 for a constant and for what a local already held. */
  at: number;
  form: Form;
  constant: number | null;
  /**
   * As an address, the value is an unknown part plus `offset`, and `base` is a number that names the unknown part.
   * It is 0 for a constant, a `hash` of the parts for a sum or a multiple, and otherwise a new positive number.
   */
  base: number;
  offset: number;
  /** The same on every turn of the loop. */
  isLoopInvariant: boolean;
  /** An `i64` that was made from 32 bits. */
  isNarrow: boolean;
  /** The counter of which it is a linear function. */
  counter: LoopCounter | null;
  left: Operand | null;
  right: Operand | null;
  /** For a load: the price list's clock when it can be used without a stall. */
  ready: number;
}

/** A hash is always negative, so it is never mistaken for an index. */
export function hash(a: number, b: number, c: number): number {
  const mixed = Math.imul(Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) ^ b, 0x297a2d39);
  return Math.imul(mixed ^ (mixed >>> 15) ^ c, 0x2c1b3c6d) | -0x40000000;
}

/** A value of which nothing is known yet. */
export function newOperand(at: number, form: Form): Operand {
  return {
    at,
    form,
    constant: null,
    base: at + 1,
    offset: 0,
    isLoopInvariant: false,
    isNarrow: false,
    counter: null,
    left: null,
    right: null,
    ready: 0,
  };
}

export function newConstant(constant: number): Operand {
  const value = newOperand(-1, "register");
  value.constant = constant;
  value.offset = constant | 0;
  value.isLoopInvariant = true;
  value.isNarrow = value.offset === constant;
  return value;
}
