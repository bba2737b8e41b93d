// Prices arithmetic in its context: what it absorbs, and what a loop need not repeat.
import type { Instruction } from "../../module.js";
import type { Ledger } from "./ledger.js";
import { FILLED, type Operands } from "./operands.js";
import { OPERATIONS, type Operation } from "./operations.js";
import type { Counter } from "./outline.js";
import { type Form, newValue, type Value } from "./value.js";

/** A division yields the remainder too, and the other way round. */
const REPEATED_DIVISION = 2;

export class Arithmetic {
  private lastDivision: { kind: string; left: Value; right: Value } | null = null;

  constructor(
    private readonly code: Instruction[],
    private readonly ledger: Ledger,
    private readonly operands: Operands,
  ) {}

  price(at: number): void {
    const { ledger, operands } = this;
    const operation = OPERATIONS.get(this.code[at].op) as Operation;
    const right = operands.pop(at);
    const left = operation.isUnary ? right : operands.pop(at);
    const { name } = operation;
    const isExtension = name.startsWith("extend");
    // A condition is negated for nothing, and a signed load has already been extended.
    if (name === "eqz" ? right.form === "flag" : isExtension && this.followsSignedLoad(at, name)) {
      operands.push(right);
      return;
    }
    const { cycles, perBit = 0 } = this.isRepeatedDivision(at, name, left, right)
      ? { cycles: REPEATED_DIVISION }
      : operation.price(left, right);
    const joinsFlags = (name === "and" || name === "or") && left.form === "flag" && right.form === "flag";
    const form = joinsFlags ? "flag" : formOf(operation, left, right);
    const loop =
      left.isSteady && right.isSteady && perBit === 0 && form !== "flag" ? operands.loop : undefined;
    const result = newValue(at, loop ? "register" : form);
    result.isNarrow = isExtension;
    if (loop) {
      // Done once, before the loop.
      ledger.open(loop.start).cycles += cycles;
      result.isSteady = true;
    } else {
      result.counter = counterOf(operation, left, right);
      result.operands = [left, right];
      if (!joinsFlags) this.read(at, result, left);
      if (!joinsFlags && right !== left) this.read(at, result, right);
      ledger.charge(at, isFree(operation, left, right) ? 0 : cycles);
      if (perBit > 0) ledger.open(at).perBit = perBit;
      const shifted = right.form === "shift" ? right : left;
      const other = shifted === right ? left : right;
      if (operation.takesShift && shifted.form === "shift" && other.constant === null)
        ledger.waive(shifted.at);
    }
    operands.push(result);
  }

  private read(at: number, result: Value, operand: Value): void {
    const compares = result.form === "flag";
    if (operand.counter && !result.counter && !compares) operand.counter.isNeeded = true;
    this.operands.read(at, operand, compares ? FILLED.test : FILLED.arithmetic);
  }

  private followsSignedLoad(at: number, extension: string): boolean {
    return this.code[at - 1].op.endsWith(`${extension.replace("extend", "load")}_s`);
  }

  private isRepeatedDivision(at: number, name: string, left: Value, right: Value): boolean {
    if (name !== "div" && name !== "rem") return false;
    const [last, kind] = [this.lastDivision, this.code[at].op.replace(name, "")];
    this.lastDivision = { kind, left, right };
    if (last?.kind !== kind || last.left !== left) return false;
    return last.right === right || (right.constant !== null && last.right.constant === right.constant);
  }
}

function formOf({ form }: Operation, left: Value, right: Value): Form {
  if (form === "shift") return right.constant === null ? "result" : form;
  if (form !== "product") return form;
  const constant = right.constant ?? left.constant;
  if (constant === null) return form;
  return (constant & (constant - 1)) === 0 ? "shift" : "result";
}

/** A comparison of fresh arithmetic with zero, and the addition of a multiply-accumulate. */
function isFree({ name, isWide }: Operation, left: Value, right: Value): boolean {
  if (name === "add") return left.form === "product" || right.form === "product";
  const withZero = name === "eqz" || ((name === "eq" || name === "ne") && right.constant === 0);
  return withZero && !isWide && left.form !== "register" && left.form !== "flag";
}

/** The counter of which the result is a linear function, if there is one. */
function counterOf({ name, isWide }: Operation, left: Value, right: Value): Counter | null {
  if (isWide) return null;
  if (name === "shl") return right.isSteady ? left.counter : null;
  if (name !== "add" && name !== "sub" && name !== "mul") return null;
  if (right.isSteady) return left.counter;
  if (left.isSteady) return right.counter;
  return name !== "mul" && right.counter ? left.counter : null;
}
