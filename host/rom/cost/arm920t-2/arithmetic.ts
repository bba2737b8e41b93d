// What this model changes in arm9-2's prices for arithmetic and comparisons.
import type { Instruction } from "../../../wasm/code.js";
import type { Opcode } from "../../../wasm/opcodes.js";
import { terms } from "../arm9-2/arithmetic.js";
import type { Operand } from "../arm9-2/operand.js";
import { useConstant } from "./constants.js";
import type { Translation } from "./translation.js";

const ONE_INSTRUCTION = new Set(["add", "sub", "and", "or", "xor"]);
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
  const [left, right] = [stack.at(-2), stack.at(-1)];
  t.arithmetic.price(at);
  const result = stack[stack.length - 1];
  if (opcode.pops < 2 || !left || !right || result.isLoopInvariant) return;
  if (opcode.type === "i64") wide(t, at, opcode, [left, right], result);
  else if (opcode.operation === "mul") multiply(t, at, [left, right]);
  else if (isSimple(opcode)) simple(t, at, opcode, [left, right]);
}

function simple(t: Translation, at: number, { operation }: Opcode, [left, right]: Operand[]): void {
  const [variable, constant] = right.constant === null ? [right, left.constant] : [left, right.constant];
  if (constant !== null) {
    // A constant in a register leaves the barrel shifter free.
    if (useConstant(t, at, operation, constant) && variable.form === "shift") t.prices.waive(variable.at);
  } else if (left.form !== "shift" && right.form !== "shift") t.keptShifts.offer(at, [right, left]);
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

function wide(t: Translation, at: number, opcode: Opcode, [left, right]: Operand[], result: Operand): void {
  const { operation, isSigned } = opcode;
  if (isSimple(opcode)) {
    for (const half of t.halves.get(right) ?? t.halves.get(left) ?? []) useConstant(t, at, operation, half);
    return;
  }
  const { constant } = right;
  const cycles = constant === null ? null : wideByConstant(operation, constant);
  if (cycles === null) return;
  t.prices.waive(at);
  t.prices.charge(at, cycles);
  result.isNarrow = operation === "shr" && !isSigned;
}

/** Null where arm9-2's price stands. */
function wideByConstant(operation: string, constant: number): number | null {
  if (operation === "rotl" || operation === "rotr") return constant % 32 === 0 ? 0 : null;
  if (operation === "shl" || operation === "shr") return constant & 32 ? 1 : null;
  if (operation !== "mul" || terms(constant) > MOST_WIDE_TERMS) return null;
  return WIDE_TERM * Math.max(1, terms(constant) - 1);
}
