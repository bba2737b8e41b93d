// Runs the steps with which DWARF says where a variable is.
import type { Operator, Step } from "../../dwarf/expression.js";
import type { StateReader } from "./reader.js";

/** Some of a variable's bytes: their address in memory, or their bits, or null if the optimiser has not kept them. */
export interface Piece {
  /** Counts from the start of the variable. */
  offset: number;
  bytes: number;
  at: number | bigint | null;
}

type Operation = (a: bigint, b: bigint) => bigint | boolean | null;

const WIDEST_SHIFT = 128n;

/** A step does not say how wide its numbers are, so a signed operation is done only where that makes no difference. */
function ifSmall(operation: Operation): Operation {
  return (a, b) => ([a, b].every((value) => value >= 0n && value < 2n ** 31n) ? operation(a, b) : null);
}

const OPERATIONS: Record<Operator, Operation> = {
  plus: (a, b) => a + b,
  minus: (a, b) => a - b,
  mul: (a, b) => BigInt.asIntN(Number(WIDEST_SHIFT), a * b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shl: (a, b) => (b >= 0n && b < WIDEST_SHIFT ? a << b : null),
  shr: (a, b) => (a >= 0n && b >= 0n ? a >> b : null),
  shra: ifSmall((a, b) => a >> b),
  div: ifSmall((a, b) => (b === 0n ? null : a / b)),
  mod: ifSmall((a, b) => (b === 0n ? null : a % b)),
  eq: ifSmall((a, b) => a === b),
  ne: ifSmall((a, b) => a !== b),
  lt: ifSmall((a, b) => a < b),
  le: ifSmall((a, b) => a <= b),
  gt: ifSmall((a, b) => a > b),
  ge: ifSmall((a, b) => a >= b),
};

/** A variable that is all in one place is one piece with no end. */
export function locate(steps: Step[], reader: StateReader): Piece[] {
  const pieces: Piece[] = [];
  let stack: (bigint | null)[] = [];
  let [offset, isValue] = [0, false];
  const endPiece = (bytes: number): void => {
    const top = stack.pop() ?? null;
    pieces.push({ offset, bytes, at: top === null || isValue ? top : addressOf(top) });
    [offset, isValue, stack] = [offset + bytes, false, []];
  };
  for (const step of steps) {
    if (step.op === "piece") endPiece(step.bytes);
    else if (step.op === "value") isValue = true;
    else stack.push(resultOf(step, stack, reader));
  }
  if (pieces.length === 0) endPiece(Number.POSITIVE_INFINITY);
  return pieces;
}

/** Takes the step's operands from the stack. A result is null if it cannot be known. */
function resultOf(step: Step, stack: (bigint | null)[], reader: StateReader): bigint | null {
  if (step.op === "constant") return BigInt(step.digits);
  if (step.op === "address") return BigInt(step.address);
  if (step.op === "local") return reader.local(step.index);
  if (step.op === "global") return reader.global(step.index);
  if (step.op === "duplicate") return stack.at(-1) ?? null;
  if (step.op === "unknown" || step.op === "frame base") return null;
  const top = stack.pop() ?? null;
  if (step.op in OPERATIONS) {
    const below = stack.pop() ?? null;
    const result = top === null || below === null ? null : OPERATIONS[step.op as Operator](below, top);
    return result === null ? null : BigInt(result);
  }
  if (top === null || !("bytes" in step)) return null;
  if (step.op === "signed") return BigInt.asIntN(8 * step.bytes, top);
  if (step.op === "unsigned") return BigInt.asUintN(8 * step.bytes, top);
  const range = { address: addressOf(top), bytes: step.bytes };
  return reader.holds(range) ? reader.bitsAt(range) : null;
}

function addressOf(bits: bigint): number {
  return Number(BigInt.asUintN(32, bits));
}
