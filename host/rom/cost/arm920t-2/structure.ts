// How a function's blocks nest. A place in the code is the index of an instruction.
import type { Instruction } from "../../../wasm/code.js";

/** Stands for the function itself, where the start of a block or a loop is expected. */
export const OUTERMOST = -1;

export interface Structure {
  /** For the start of a block, its `end`. For an `end`, a `br` or a `br_if`, the start of the block that it names. */
  partner: Int32Array;
  /** The start of the innermost loop that is open just after each instruction. */
  loopAfter: Int32Array;
}

export function structureOf(code: Instruction[]): Structure {
  const partner = new Int32Array(code.length);
  const loopAfter = new Int32Array(code.length);
  const open = [OUTERMOST];
  let loop = OUTERMOST;
  for (let at = 0; at < code.length; at++) {
    const { op, opcode, arg } = code[at];
    if (opcode.kind === "block") open.push(at);
    if (op === "loop") loop = at;
    else if (op === "br" || op === "br_if") partner[at] = open[open.length - 1 - arg];
    else if (op === "end") {
      const start = open.pop() as number;
      partner[at] = start;
      if (start !== OUTERMOST) partner[start] = at;
      if (start === loop) loop = start > 0 ? loopAfter[start - 1] : OUTERMOST;
    }
    loopAfter[at] = loop;
  }
  return { partner, loopAfter };
}
