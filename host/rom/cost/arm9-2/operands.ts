// Follows values through the operand stack, the locals and the globals, and prices moving them.
import type { Ledger } from "./ledger.js";
import type { ShortLoop } from "./outline.js";
import { inForm, newValue, type Value } from "./value.js";

/** How much of a load's delay the compiler fills, by what waits for it. */
export const FILLED = { test: 0, arithmetic: 1, all: 2 };
/** Turning a comparison into 0 or 1 takes two conditional moves. */
const FLAG_TO_NUMBER = 2;
/** Its address, then the load or store. */
const GLOBAL_ACCESS = 2;

export class Operands {
  /** The innermost loop, if it is short. */
  loop: ShortLoop | undefined;
  private stack: Value[] = [];
  private readonly locals = new Map<number, Value>();
  private readonly loadedGlobals = new Set<number>();

  constructor(private readonly ledger: Ledger) {}

  /** Where paths meet, nothing is known but what the loop says. */
  forget(loop: ShortLoop | undefined): void {
    this.loop = loop;
    if (this.locals.size > 0) this.locals.clear();
    this.forgetGlobals();
  }

  forgetGlobals(): void {
    if (this.loadedGlobals.size > 0) this.loadedGlobals.clear();
  }

  push(value: Value): void {
    this.stack.push(value);
  }

  /** What was pushed on the other side of a block's edge is just a register. */
  pop(at: number): Value {
    return this.stack.pop() ?? newValue(at);
  }

  /** Brings a value into a register for the instruction at `at`. */
  read(at: number, value: Value, filled: number): void {
    if (value.form === "flag") this.ledger.charge(at, FLAG_TO_NUMBER);
    this.ledger.stall(at, value, filled);
  }

  /** Pops a value that is wanted for itself, and not as an address or a condition. */
  take(at: number, filled = FILLED.all): void {
    const value = this.pop(at);
    if (value.counter) value.counter.isNeeded = true;
    this.read(at, value, filled);
  }

  takeAll(at: number): void {
    while (this.stack.length > 0) this.take(at);
  }

  get isEmpty(): boolean {
    return this.stack.length === 0;
  }

  /** Pops a condition. */
  test(at: number): void {
    const value = this.pop(at);
    if (value.constant !== null) return;
    this.ledger.stall(at, value, FILLED.test);
    if (value.form === "register") this.ledger.charge(at, 1);
  }

  getLocal(index: number): void {
    let value = this.locals.get(index);
    if (!value) {
      value = newValue(-1);
      value.isSteady = this.loop?.locals.has(index) === false;
      value.counter = this.loop?.counters.get(index) ?? null;
      this.locals.set(index, value);
    }
    this.push(value);
  }

  setLocal(at: number, index: number, isTee: boolean): void {
    const value = this.pop(at);
    const isMove = value.at < 0 || value.constant !== null;
    this.ledger.charge(at, value.form === "flag" ? FLAG_TO_NUMBER : isMove ? 1 : 0);
    const kept = inForm(value, "register");
    this.locals.set(index, kept);
    // What is kept has to be computed, so nothing can absorb it, but it still sets the flags.
    if (isTee) this.push(value.form === "register" || value.form === "flag" ? kept : inForm(value, "result"));
  }

  /** A short loop that calls nothing keeps its globals in registers. */
  getGlobal(at: number, index: number): void {
    const assigned = this.loop?.globals;
    if (!assigned && !this.loadedGlobals.has(index)) this.ledger.charge(at, GLOBAL_ACCESS);
    this.loadedGlobals.add(index);
    const value = newValue(at);
    value.isSteady = assigned?.has(index) === false;
    this.push(value);
  }

  setGlobal(at: number, index: number): void {
    this.take(at);
    this.loadedGlobals.add(index);
    this.ledger.charge(at, this.loop?.globals ? 1 : GLOBAL_ACCESS);
  }
}
