// Prices arithmetic in its context: what it absorbs, and what need not be repeated.

import type { Instruction } from "../../../wasm/code.js";
import type { Price } from "../price.js";
import { wideDivision } from "../shared.js";
import { hash, type LoopCounter, newOperand, type Operand } from "./operand.js";
import { HiddenDelay, type OperandStack } from "./operand-stack.js";
import { OPERATIONS, type Operation } from "./operations.js";
import type { PriceList } from "./price-list.js";
import type { Registers } from "./registers.js";

/** A division yields the remainder too, and the other way round. */
const REPEATED_DIVISION = 2;
const PER_QUOTIENT_BIT = 6;

export class Arithmetic {
  constructor(
    private readonly code: Instruction[],
    private readonly prices: PriceList,
    private readonly registers: Registers,
    private readonly operands: OperandStack,
  ) {}

  price(at: number): void {
    const { prices, operands } = this;
    const operation = OPERATIONS.get(this.code[at].opcode) as Operation;
    const { name, isWide } = operation;
    const isUnary = operation.opcode.pops === 1;
    const { stack } = operands;
    const right = stack.pop() ?? newOperand(at, "register");
    if (isUnary && this.changesNothing(at, operation, right)) {
      stack.push(right);
      return;
    }
    const left = isUnary ? right : (stack.pop() ?? newOperand(at, "register"));
    const leftForm = left.form;
    const rightForm = right.form;
    if (leftForm === "flag" && rightForm === "flag" && (name === "and" || name === "or")) {
      this.join(at, left, right);
      return;
    }
    const result = newOperand(at, operation.form);
    stack.push(result);
    const compares = operation.form === "flag";
    let { cycles } = operation;
    let perBit = 0;
    if (cycles > 1 || isWide) {
      if (name === "div" || name === "rem")
        ({ cycles, perBit = 0 } = this.division(at, operation, left, right));
      else
        cycles = isWide ? wideCycles(operation, left, right, result) : scale(operation, left, right, result);
    } else if (operation.form === "sum") identifySum(operation, left, right, result);

    const { loop } = this.registers;
    if (loop && !compares && left.isLoopInvariant && right.isLoopInvariant && perBit === 0) {
      // Done once, before the loop.
      prices.open(loop.start).cycles += cycles;
      result.form = "register";
      result.isLoopInvariant = true;
      return;
    }
    if (!compares && (left.counter || right.counter)) followCounter(operation, left, right, result);
    result.left = left;
    result.right = right;
    const hidden = compares ? HiddenDelay.Test : HiddenDelay.Arithmetic;
    if (leftForm === "flag" || left.ready > 0) operands.read(at, left, hidden);
    if (right !== left && (rightForm === "flag" || right.ready > 0)) operands.read(at, right, hidden);
    const accumulates = name === "add" && (leftForm === "product" || rightForm === "product");
    if (!(compares ? flagsAreSet(operation, left, right) : accumulates)) prices.charge(at, cycles);
    if (perBit > 0) prices.open(at).perBit = perBit;
    // One operand of a one-cycle operation may go through the barrel shifter, unless the other is a constant.
    if ((leftForm === "shift" || rightForm === "shift") && operation.cycles === 1 && !isWide) {
      if (left.constant === null && right.constant === null)
        prices.waive(rightForm === "shift" ? right.at : left.at);
    }
  }

  private division(
    at: number,
    { name, cycles, isWide, opcode }: Operation,
    left: Operand,
    right: Operand,
  ): Price {
    const { registers } = this;
    const key = hash(hash(left.base, left.offset, opcode.isSigned ? 1 : 0), right.base, right.offset);
    const isRepeated = registers.recall(at, key) !== null;
    registers.keep(at, key, left);
    if (isRepeated) return { cycles: REPEATED_DIVISION };
    if (isWide) return wideDivision(right.constant);
    if (right.constant === null) return { cycles, perBit: PER_QUOTIENT_BIT };
    // Shifts, or a multiplication.
    return { cycles: terms(right.constant) === 1 ? 3 : name === "div" ? 7 : 9 };
  }

  /** Negating a condition costs nothing, and a signed load has already been extended. */
  private changesNothing(at: number, { name, opcode }: Operation, operand: Operand): boolean {
    if (name === "eqz") return operand.form === "flag";
    const before = this.code[at - 1]?.opcode;
    return (
      name.startsWith("extend") && before?.kind === "load" && before.isSigned && before.bytes === opcode.bytes
    );
  }

  /** Two comparisons joined by `and` or `or`: the second runs conditionally. */
  private join(at: number, left: Operand, right: Operand): void {
    if (!left.left || !right.left) this.prices.charge(at, 1);
    else if (left.left.base === right.left.base && this.isBound(left) && this.isBound(right)) {
      // One unsigned comparison tests a range that starts at zero.
      if (left.right?.constant === 0 || right.right?.constant === 0) this.prices.waive(right.at);
    }
    this.operands.pushNew(at, "flag");
  }

  private isBound(comparison: Operand): boolean {
    const name = this.code[comparison.at].opcode.operation;
    return name === "lt" || name === "le" || name === "gt" || name === "ge";
  }
}

function wideCycles({ name, cycles }: Operation, left: Operand, right: Operand, result: Operand): number {
  const { constant } = right;
  if (name === "mul") return left.isNarrow && right.isNarrow ? 7 : cycles;
  if (name === "rotl" || name === "rotr") return constant === null ? cycles : 4;
  if (name === "shl" || name === "shr") return constant !== null ? 2 : left.isNarrow ? 6 : cycles;
  const masks = name === "and" && constant !== null && constant >= 0 && right.isNarrow;
  result.isNarrow = masks || name.startsWith("extend");
  return masks ? 1 : cycles;
}

/** The cycles of an `i32` operation that takes more than one, unless it shifts or multiplies by a constant. */
function scale(
  { name, opcode, form, cycles }: Operation,
  left: Operand,
  right: Operand,
  result: Operand,
): number {
  const constant = form === "product" ? (right.constant ?? left.constant) : right.constant;
  if (form !== "product" && form !== "shift") return cycles;
  if (constant === null) {
    if (form === "shift") result.form = "result";
    return cycles;
  }
  if (right.constant !== null && (name === "shl" || name === "mul")) {
    result.base = hash(left.base, opcode.code, right.offset);
    result.offset = name === "shl" ? left.offset << constant : Math.imul(left.offset, constant);
  }
  if (form === "shift") return 1;
  result.form = (constant & (constant - 1)) === 0 ? "shift" : "result";
  return Math.max(1, Math.min(terms(constant) - 1, 5));
}

function identifySum({ name, opcode }: Operation, left: Operand, right: Operand, result: Operand): void {
  result.base = right.constant === null ? hash(left.base, opcode.code, right.base) : left.base;
  result.offset = (name === "add" ? left.offset + right.offset : left.offset - right.offset) | 0;
}

/** How many powers of two must be added or subtracted to make a number. */
export function terms(constant: number): number {
  let count = 0;
  for (let rest = Math.abs(constant); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 0) continue;
    count++;
    if (rest % 4 === 3) rest++;
  }
  return count;
}

/** Whether this compares with zero the result of arithmetic that has just been done. */
function flagsAreSet({ name, isWide }: Operation, left: Operand, right: Operand): boolean {
  if (isWide || left.form === "register" || left.form === "flag") return false;
  return name === "eqz" || ((name === "eq" || name === "ne") && right.constant === 0);
}

function followCounter(operation: Operation, left: Operand, right: Operand, result: Operand): void {
  result.counter = counterOf(operation, left, right);
  if (result.counter) return;
  if (left.counter) left.counter.isNeeded = true;
  if (right.counter) right.counter.isNeeded = true;
}

/** The counter of which the result is a linear function, if there is one. */
function counterOf({ name, isWide }: Operation, left: Operand, right: Operand): LoopCounter | null {
  if (isWide) return null;
  if (name === "shl") return right.isLoopInvariant ? left.counter : null;
  if (name !== "add" && name !== "sub" && name !== "mul") return null;
  if (right.isLoopInvariant) return left.counter;
  if (left.isLoopInvariant) return right.counter;
  return name !== "mul" && right.counter ? left.counter : null;
}
