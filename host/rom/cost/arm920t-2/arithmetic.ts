// What this model changes in arm9-2's prices for arithmetic and comparisons.
import type { Instruction } from "../../../wasm/code.js";
import type { Opcode } from "../../../wasm/opcodes.js";
import { terms } from "../arm9-2/arithmetic.js";
import type { Operand } from "../arm9-2/operand.js";
import { piecesFor, useConstant } from "./constants.js";
import { addInstructions, type Translation } from "./translation.js";

const ONE_INSTRUCTION = new Set(["add", "sub", "and", "or", "xor"]);
/** One instruction multiplies two words to 64 bits. */
const LONG_MULTIPLY = 7;
/** Adding a shifted 64-bit value takes three instructions for the shift and two for the sum. */
const WIDE_TERM = 5;
/** A 64-bit product by a constant with more terms than this is a real multiplication. */
const MOST_WIDE_TERMS = 3;

/** Whether one ARM instruction does this to 32 bits, with a constant or a shifted register as its second operand. */
export function isSimple({ kind, operation }: Opcode): boolean {
  return kind === "comparison" || ONE_INSTRUCTION.has(operation);
}

export function arithmetic(t: Translation, at: number, { opcode }: Instruction): void {
  const { stack } = t;
  const left = stack.at(-2);
  const right = stack.at(-1);
  t.arithmetic.price(at);
  const result = stack[stack.length - 1];
  if (opcode.pops < 2 || !left || !right || result.isLoopInvariant) return;
  if (opcode.operation === "div" || opcode.operation === "rem") divide(t, at, opcode, right);
  else if (opcode.type === "i64") wide(t, at, opcode, left, right, result);
  else if (opcode.operation === "mul") multiply(t, at, [left, right]);
  else if (opcode.operation === "shl") bitField(t, at, left, right, result);
  else if (testsSign(opcode, left, right)) t.prices.waive(at);
  else if (isSimple(opcode)) simple(t, at, opcode, left, right);
}

/** Arithmetic sets the sign flag, so comparing its result with zero at once is free. */
function testsSign({ name }: Opcode, left: Operand, right: Operand): boolean {
  const isFresh = left.form === "sum" || left.form === "result" || left.form === "shift";
  return (name === "i32.lt_s" || name === "i32.ge_s") && right.constant === 0 && isFresh;
}

/** `((x >> a) & mask) << b` needs one shift, or none if `a` is `b`. */
function bitField(
  { fn: { code }, prices }: Translation,
  at: number,
  masked: Operand,
  count: Operand,
  result: Operand,
): void {
  const shifted = masked.left;
  if (count.constant === null || masked.form !== "result" || shifted?.form !== "shift") return;
  if (code[masked.at].op !== "i32.and" || code[shifted.at].opcode.operation !== "shr") return;
  prices.waive(at);
  result.form = "result";
  if (shifted.right?.constant === count.constant) prices.waive(shifted.at);
}

function simple(t: Translation, at: number, { operation }: Opcode, left: Operand, right: Operand): void {
  const variable = right.constant === null ? right : left;
  const constant = right.constant ?? left.constant;
  if (constant !== null) {
    // A constant in a register leaves the barrel shifter free.
    if (useConstant(t, at, operation, constant) && variable.form === "shift") t.prices.waive(variable.at);
  } else if (left.form !== "shift" && right.form !== "shift") {
    if (!t.absorbable.absorb(at, "shift", right)) t.absorbable.absorb(at, "shift", left);
  }
}

/** A multiplication takes longer for larger numbers. arm9-2's price stands only where one is known to be small. */
function multiply({ fn, prices }: Translation, at: number, operands: Operand[]): void {
  const isSmall = ({ at: source, constant, right }: Operand): boolean => {
    if (source < 0) return constant !== null;
    const { kind, operation, bytes } = fn.code[source].opcode;
    if (kind === "load") return bytes < 4;
    return (operation === "and" || operation === "shr") && typeof right?.constant === "number";
  };
  if (!operands.some(isSmall)) prices.charge(at, 1);
}

/** Adds the instructions that arm9-2 leaves out of a division by a constant. */
function divide(
  t: Translation,
  at: number,
  { operation, type, isSigned }: Opcode,
  { constant }: Operand,
): void {
  if (constant === null) return;
  const count = terms(constant);
  // A negative number must be rounded towards zero, in both words.
  if (type === "i64") addInstructions(t, at, isSigned && count === 1 ? 4 : 0);
  // The quotient is multiplied by the divisor again, a term at a time.
  else if (operation === "rem") addInstructions(t, at, Math.min(Math.max(count - 2, 0), 4));
}

function wide(
  t: Translation,
  at: number,
  opcode: Opcode,
  left: Operand,
  right: Operand,
  result: Operand,
): void {
  const { operation, isSigned } = opcode;
  if (
    operation === "mul" &&
    [left, right].every(
      (operand) => operand.isNarrow || (operand.constant === null && t.values.wordsOf(operand) === 1),
    )
  ) {
    reprice(t, at, LONG_MULTIPLY);
    // The same instruction can add the product to a sum.
    result.form = "product";
    return;
  }
  if (isSimple(opcode)) {
    for (const half of t.halves.get(right) ?? t.halves.get(left) ?? []) {
      // GCC applies a 64-bit mask in pieces, however many.
      if (operation === "and") addInstructions(t, at, piecesFor(operation, half) - 1);
      else useConstant(t, at, operation, half);
    }
    return;
  }
  const { constant } = right;
  const cycles = constant === null ? null : wideByConstant(operation, constant);
  if (cycles === null) return;
  reprice(t, at, cycles);
  result.isNarrow = operation === "shr" && !isSigned;
}

function reprice({ prices }: Translation, at: number, cycles: number): void {
  prices.waive(at);
  prices.charge(at, cycles);
}

/** Null where arm9-2's price stands. */
function wideByConstant(operation: string, constant: number): number | null {
  if (operation === "rotl" || operation === "rotr") return constant % 32 === 0 ? 0 : null;
  if (operation === "shl" || operation === "shr") return constant & 32 ? 1 : null;
  if (operation !== "mul" || terms(constant) > MOST_WIDE_TERMS) return null;
  return WIDE_TERM * Math.max(1, terms(constant) - 1);
}
