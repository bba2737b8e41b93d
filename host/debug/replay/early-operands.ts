// Spots the operands that a line pushes before the line above it has run.
//
// In `const top = stack.pop(); draw(x, top);` the optimiser moves the pop to where its value is used, so the second
// line pushes `x`, then the first line runs, and then the second goes on. To stop at `x` would be to stop out of order,
// with the pop still to come.
import type { Instruction } from "../../wasm/code.js";
import type { Call } from "../debug-info.js";

/** One of the lines that an instruction lies in. Two have the same `bit` if they are one line of one inlined call. */
export interface NestedLine {
  call: Call;
  bit: bigint;
}

const EFFECTS = new Set(["local.set", "local.tee", "global.set"]);
const OPERAND_KINDS = new Set(["local", "global", "constant", "load", "comparison", "arithmetic"]);
const LOOK_AHEAD = 500;

/** `lines` has each instruction's lines, outermost first. The line in question is number `level` of those at `at`. */
export function isEarlyOperand(
  code: Instruction[],
  lines: NestedLine[][],
  at: number,
  level: number,
): boolean {
  const own = lines[at].slice(0, level + 1);
  let [depth, hasEarlierLineRun] = [0, false];
  for (let next = at; next < Math.min(code.length, at + LOOK_AHEAD); next++) {
    const { op, opcode } = code[next];
    if (op === "loop" || (opcode.kind === "end" && depth === 0)) return false;
    const parting = own.findIndex(({ bit }, nth) => lines[next][nth]?.bit !== bit);
    if (parting >= 0) hasEarlierLineRun ||= isAbove(lines[next][parting], own[parting]);
    else if (depth === 0 && op !== "block" && hasEarlierLineRun) return true;
    else if (!OPERAND_KINDS.has(opcode.kind) || EFFECTS.has(op)) return false;
    if (opcode.kind === "block") depth++;
    if (op === "end") depth--;
  }
  return false;
}

function isAbove(other: NestedLine | undefined, own: NestedLine): boolean {
  const [a, b] = [other?.call.place, own.call.place];
  return Boolean(a && b && a.file === b.file && a.line < b.line);
}
