// Follows values through the operand stack, the locals and the globals, and prices moving them.
import type { Ledger } from "./ledger.js";
import type { Registers } from "./registers.js";
import { type Form, newValue, type Value } from "./value.js";

/** How much of a load's delay the compiler fills, by what waits for it. */
export enum Filled {
  Test = 0,
  Arithmetic = 1,
  All = 2,
}
/** Turning a comparison into 0 or 1 takes two conditional moves. */
const FLAG_TO_NUMBER = 2;
/** Its address, then the load or store. */
const GLOBAL_ACCESS = 2;

export class Operands {
  readonly stack: Value[] = [];
  /** Whether the innermost loop is short and calls nothing, and so keeps its globals in registers. */
  holdsGlobals = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly registers: Registers,
  ) {}

  /** Pushes a value of which nothing is known. */
  pushNew(at: number, form: Form): Value {
    const value = newValue(at, form);
    this.stack.push(value);
    return value;
  }

  /** What was pushed on the other side of a block's edge is just a register. */
  pop(at: number): Value {
    return this.stack.pop() ?? newValue(at, "register");
  }

  /** Brings a value into a register for the instruction at `at`, waiting for it if it is being loaded. */
  read(at: number, value: Value, filled: Filled): void {
    const { ledger } = this;
    if (value.form === "flag") ledger.charge(at, FLAG_TO_NUMBER);
    else if (value.ready > 0) {
      const stall = Math.min(value.ready - ledger.clock, 2) - filled;
      if (stall > 0) ledger.charge(at, stall);
    }
  }

  /** Reads a value that is wanted for itself, and not as an address or a condition. */
  private want(at: number, value: Value, filled: Filled): void {
    if (value.counter) value.counter.isNeeded = true;
    if (filled !== Filled.All || value.form === "flag") this.read(at, value, filled);
  }

  take(at: number, filled: Filled): Value {
    const value = this.pop(at);
    this.want(at, value, filled);
    return value;
  }

  takeAll(at: number): void {
    while (this.stack.length > 0) this.take(at, Filled.All);
  }

  /** Pops a condition. */
  test(at: number): void {
    const value = this.pop(at);
    if (value.form === "register" && value.constant === null) {
      this.read(at, value, Filled.Test);
      this.ledger.charge(at, 1);
    }
  }

  setLocal(at: number, index: number, isTee: boolean): void {
    const value = this.pop(at);
    const { form } = value;
    if (form === "flag") this.ledger.charge(at, FLAG_TO_NUMBER);
    else if (value.at < 0) this.ledger.charge(at, 1);
    // What is kept has to be computed, so nothing can absorb it, but it still sets the flags.
    if (form !== "register") value.form = "register";
    this.registers.setLocal(at, index, value);
    if (isTee) this.stack.push(form === "register" || form === "flag" ? value : { ...value, form: "result" });
  }

  getGlobal(at: number, index: number): void {
    const { registers } = this;
    const known = registers.recall(at, index);
    if (known) {
      this.stack.push(known.value);
      return;
    }
    const value = this.pushNew(at, "register");
    if (this.holdsGlobals) value.isSteady = !registers.loop?.globals.includes(index);
    else this.ledger.charge(at, GLOBAL_ACCESS);
    registers.keep(at, index, value);
  }

  setGlobal(at: number, index: number): void {
    this.take(at, Filled.All);
    this.registers.keep(at, index, newValue(at, "register"));
    this.ledger.charge(at, this.holdsGlobals ? 1 : GLOBAL_ACCESS);
  }

  select(at: number): void {
    const { ledger } = this;
    this.test(at);
    const second = this.pop(at);
    const first = this.pop(at);
    // A comparison or else a constant: this is `&&` or `||`, and its result is a condition too.
    const joins =
      first.form === "flag" ? second.constant !== null : second.form === "flag" && first.constant !== null;
    if (joins) ledger.charge(at, 2);
    else {
      this.want(at, second, Filled.Arithmetic);
      this.want(at, first, Filled.Arithmetic);
      if (!changes(first, second) && !changes(second, first)) ledger.charge(at, 1);
    }
    this.pushNew(at, joins ? "flag" : "register");
  }
}

/** Whether `result` is one operation on `original`, which can run conditionally in place of a `select`. */
function changes({ form, left, right }: Value, original: Value): boolean {
  return (form === "sum" || form === "result") && (left === original || right === original);
}
