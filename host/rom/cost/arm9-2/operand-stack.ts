// Follows values through the operand stack, the locals and the globals, and prices moving them.

import { type Form, newOperand, type Operand } from "./operand.js";
import type { PriceList } from "./price-list.js";
import type { Registers } from "./registers.js";

/** How many cycles of a load's delay the compiler hides behind other work, by the kind of use that waits for it. */
export enum HiddenDelay {
  Test = 0,
  Arithmetic = 1,
  All = 2,
}
/** Turning a comparison into 0 or 1 takes two conditional moves. */
const FLAG_TO_NUMBER = 2;
/** A global takes a cycle for its address, and one for the load or store. */
const GLOBAL_ACCESS = 2;

export class OperandStack {
  readonly stack: Operand[] = [];
  /** Whether the innermost loop is short and calls nothing, and so keeps its globals in registers. */
  holdsGlobals = false;

  constructor(
    private readonly prices: PriceList,
    private readonly registers: Registers,
  ) {}

  /** Pushes a value of which nothing is known. */
  pushNew(at: number, form: Form): Operand {
    const value = newOperand(at, form);
    this.stack.push(value);
    return value;
  }

  /** Nothing is remembered across the start or end of a block, so a value from beyond one is a plain register. */
  pop(at: number): Operand {
    return this.stack.pop() ?? newOperand(at, "register");
  }

  /** Brings a value into a register for the instruction at `at`, waiting for it if it is being loaded. */
  read(at: number, value: Operand, hidden: HiddenDelay): void {
    const { prices } = this;
    if (value.form === "flag") prices.charge(at, FLAG_TO_NUMBER);
    else if (value.ready > 0) {
      const stall = Math.min(value.ready - prices.clock, 2) - hidden;
      if (stall > 0) prices.charge(at, stall);
    }
  }

  /** Reads a value that is wanted for itself, and not as an address or a condition. */
  private want(at: number, value: Operand, hidden: HiddenDelay): void {
    if (value.counter) value.counter.isNeeded = true;
    if (hidden !== HiddenDelay.All || value.form === "flag") this.read(at, value, hidden);
  }

  take(at: number, hidden: HiddenDelay): Operand {
    const value = this.pop(at);
    this.want(at, value, hidden);
    return value;
  }

  takeAll(at: number): void {
    while (this.stack.length > 0) this.take(at, HiddenDelay.All);
  }

  /** Pops a condition. */
  test(at: number): void {
    const value = this.pop(at);
    if (value.form === "register" && value.constant === null) {
      this.read(at, value, HiddenDelay.Test);
      this.prices.charge(at, 1);
    }
  }

  setLocal(at: number, index: number, isTee: boolean): void {
    const value = this.pop(at);
    const { form } = value;
    if (form === "flag") this.prices.charge(at, FLAG_TO_NUMBER);
    else if (value.at < 0) this.prices.charge(at, 1);
    // A value that is kept needs its own instruction, so its user cannot absorb it. That instruction still sets the flags.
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
    if (this.holdsGlobals) value.isLoopInvariant = !registers.loop?.globals.includes(index);
    else this.prices.charge(at, GLOBAL_ACCESS);
    registers.keep(at, index, value);
  }

  setGlobal(at: number, index: number): void {
    this.take(at, HiddenDelay.All);
    this.registers.keep(at, index, newOperand(at, "register"));
    this.prices.charge(at, this.holdsGlobals ? 1 : GLOBAL_ACCESS);
  }

  select(at: number): void {
    const { prices } = this;
    this.test(at);
    const second = this.pop(at);
    const first = this.pop(at);
    // A comparison or else a constant: this is `&&` or `||`, and its result is a condition too.
    const joins =
      first.form === "flag" ? second.constant !== null : second.form === "flag" && first.constant !== null;
    if (joins) prices.charge(at, 2);
    else {
      this.want(at, second, HiddenDelay.Arithmetic);
      this.want(at, first, HiddenDelay.Arithmetic);
      if (!changes(first, second) && !changes(second, first)) prices.charge(at, 1);
    }
    this.pushNew(at, joins ? "flag" : "register");
  }
}

/** Whether `result` is one operation on `original`, which can run conditionally in place of a `select`. */
function changes({ form, left, right }: Operand, original: Operand): boolean {
  return (form === "sum" || form === "result") && (left === original || right === original);
}
