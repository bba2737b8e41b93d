// Estimates how many words of ARM code each instruction becomes. Most take a cycle each, so the price is the guide.
import type { Instruction } from "../../../wasm/code.js";
import { isSimple } from "./arithmetic.js";
import type { Translation } from "./translation.js";

/** Saving registers and restoring them. */
const FRAME = 2;
/** Moving the arguments into place and calling a routine, as for division or bulk memory. */
const LIBRARY_CALL = 4;
const BY_LIBRARY = new Set(["div", "rem", "clz", "ctz", "popcnt"]);
const LONGEST_SEQUENCE = 6;

export function codeWords({ fn: { code }, prices, extraWords, addedWords }: Translation): Int32Array {
  const words = addedWords.slice();
  for (let at = 0; at < code.length; at++) {
    const instruction = code[at];
    const { cycles, spills = 0 } = prices.code[at];
    if (instruction.targets) words[at] += 2 + instruction.targets.length;
    else if (instruction.opcode.kind === "bulk") words[at] += LIBRARY_CALL;
    else if (cycles > spills)
      words[at] += Math.min(cycles - spills, mostWords(instruction, code[at - 1]) + extraWords[at]);
  }
  words[0] += FRAME;
  return words;
}

/** Whatever an instruction costs beyond this is for stalls, or for ARM instructions of several cycles. */
function mostWords({ op, opcode, signature }: Instruction, before: Instruction | undefined): number {
  const { kind, operation, type, bytes } = opcode;
  if (op === "loop" || op === "select") return Number.POSITIVE_INFINITY;
  if (op === "br" || op === "return" || op === "else") return 1;
  if (kind === "call") return 1 + (signature?.params.length ?? 0);
  if (kind === "load" || kind === "store") return Math.ceil(bytes / 4);
  if (BY_LIBRARY.has(operation)) return LIBRARY_CALL;
  if (type === "i64") return LONGEST_SEQUENCE;
  if (operation === "mul") return before?.opcode.kind === "constant" ? LONGEST_SEQUENCE : 1;
  return isSimple(opcode) ? 1 : 2;
}
