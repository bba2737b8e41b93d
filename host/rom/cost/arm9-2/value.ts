import type { Counter } from "./outline.js";

/**
 * What the next instruction can make of a value. It can absorb a `shift` by a constant, a `sum` as an address,
 * a `product` in an addition and a `flag` as a condition. All but a `register` set the flags for nothing.
 */
export type Form = "register" | "result" | "shift" | "sum" | "product" | "flag";

/** What is known of a value on the operand stack or in a local. */
export interface Value {
  /** The instruction that made it, or -1 for what a local already held. */
  at: number;
  form: Form;
  constant: number | null;
  /** The same on every turn of the loop. */
  isSteady: boolean;
  /** An `i64` that was made from 32 bits. */
  isNarrow: boolean;
  /** The counter of which it is a linear function. */
  counter: Counter | null;
  operands: readonly Value[];
  /** For a load: how late it arrives, and the ledger's clock when it was issued. */
  delay: number;
  issued: number;
}

const operands: readonly Value[] = [];

export function newValue(at: number, form: Form = "register"): Value {
  return {
    at,
    form,
    constant: null,
    isSteady: false,
    isNarrow: false,
    counter: null,
    operands,
    delay: 0,
    issued: 0,
  };
}

export function inForm(value: Value, form: Form): Value {
  return form === value.form ? value : { ...value, form };
}
