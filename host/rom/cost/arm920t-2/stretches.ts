// Lays the code out at estimated ARM addresses, and cuts it into stretches, each of which is fetched as a whole.
//
// A stretch is entered only at its first instruction. So it ends at every label, but for those inside a block that is
// short enough to be taken as straight code.
import type { Instruction } from "../../../wasm/code.js";
import type { RomFunction } from "../../module.js";
import { LINE_BYTES } from "../memory-system.js";
import type { Structure } from "./structure.js";

export interface Stretch {
  first: Instruction;
  firstLine: number;
  lastLine: number;
}

export interface SizedFunction {
  fn: RomFunction;
  structure: Structure;
  /** For each instruction, the words of ARM code that it becomes. */
  words: Int32Array;
}

const LINE_WORDS = LINE_BYTES / 4;
/** A block of this many words is fetched whole, whichever way control goes through it. */
const SHORT_BLOCK = LINE_WORDS;
/** So is a loop of this many, if it calls nothing that could evict it. That keeps the test out of inner loops. */
const SHORT_LOOP = 32 * LINE_WORDS;
/** Straight code is cut at this length, so that misses are charged near the source lines that have them. */
const LONG_STRETCH = 8 * LINE_WORDS;

export function layOut(functions: Iterable<SizedFunction>): Stretch[] {
  const stretches: Stretch[] = [];
  let address = 0;
  for (const sized of functions) {
    for (const { first, words } of cut(sized)) {
      const firstLine = Math.floor(address / LINE_WORDS);
      address += words;
      stretches.push({ first, firstLine, lastLine: Math.ceil(address / LINE_WORDS) - 1 });
    }
  }
  return stretches;
}

function cut({ fn: { code }, structure, words }: SizedFunction): { first: Instruction; words: number }[] {
  const [wordsBefore, callsBefore] = [0, 1].map(() => new Int32Array(code.length + 1));
  for (let at = 0; at < code.length; at++) {
    wordsBefore[at + 1] = wordsBefore[at] + words[at];
    callsBefore[at + 1] = callsBefore[at] + (code[at].opcode.kind === "call" ? 1 : 0);
  }
  /** The last instruction that is fetched along with the one at `at`. */
  const reach = (at: number): number => {
    if (code[at].opcode.kind !== "block") return at;
    const end = structure.partner[at];
    const size = wordsBefore[end + 1] - wordsBefore[at];
    if (code[at].op !== "loop") return size <= SHORT_BLOCK ? end : at;
    return size <= SHORT_LOOP && callsBefore[end] === callsBefore[at] ? end : at;
  };

  const pieces: ReturnType<typeof cut> = [];
  let open: (typeof pieces)[number] | null = null;
  /** Whether control may leave the open piece before its end. */
  let mayLeave = false;
  for (let at = 0; at < code.length; at++) {
    const first = code[at];
    const last = reach(at);
    const size = wordsBefore[last + 1] - wordsBefore[at];
    if (open) open.words += size;
    else if (size > 0) {
      open = { first, words: size };
      pieces.push(open);
      mayLeave = false;
    }
    const { kind } = first.opcode;
    const isLabel = last === at && (kind === "end" || first.op === "loop");
    mayLeave ||= kind === "jump" || kind === "block";
    if (isLabel || (open && open.words >= (mayLeave ? SHORT_BLOCK : LONG_STRETCH))) open = null;
    at = last;
  }
  return pieces;
}
