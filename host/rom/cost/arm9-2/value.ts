import type { Counter } from "./outline.js";

/**
 * What the next instruction can make of a value. It can absorb a `shift` by a constant, a `sum` as an address,
 * a `product` in an addition and a `flag` as a condition. All but a `register` set the flags for nothing.
 */
export type Form = "register" | "result" | "shift" | "sum" | "product" | "flag";

const NO_OPERANDS: readonly Value[] = [];

/** What is known of a value on the operand stack or in a local. */
export class Value {
  constant: number | null = null;
  /** The same on every turn of the loop. */
  isSteady = false;
  /** An `i64` that was made from 32 bits. */
  isNarrow = false;
  /** The counter of which it is a linear function. */
  counter: Counter | null = null;
  operands = NO_OPERANDS;
  /** For a load: how late it arrives, and the ledger's clock when it was issued. */
  delay = 0;
  issued = 0;

  /** `at` is the instruction that made it, or -1 for what a local already held. */
  constructor(
    readonly at: number,
    readonly form: Form = "register",
  ) {}

  as(form: Form): Value {
    return form === this.form ? this : Object.assign(new Value(this.at), this, { form });
  }
}
