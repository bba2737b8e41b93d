// Decodes the instructions of a function that the engine has validated.
import type { Cursor } from "./cursor.js";
import { OPCODES, type Opcode } from "./opcodes.js";
import type { Signature } from "./types.js";

export interface Instruction {
  /** The opcode's name, such as `i32.add`. */
  op: string;
  opcode: Opcode;
  /** The constant, index, branch depth or memory offset; 0 if there is none. A wide `i64.const` is rounded. */
  arg: number;
  /** The exact value of an `i64.const`. */
  wide: bigint | null;
  /** A load or store promises that its address is a multiple of this. */
  alignment: number;
  /** The depths of a `br_table`, its default last. */
  targets: readonly number[] | null;
  /** What a block or a call takes and gives. */
  signature: Signature | null;
  /** Where its bytes lie in the file. */
  start: number;
  end: number;
}

export interface Signatures {
  /** Takes a type's index or, below 0, a block's shorthand for a type with one result or none. */
  ofType(type: number): Signature;
  ofFunction(index: number): Signature;
}

const BULK_PREFIX = 0xfc;
/** This bit is set in the alignment of an access that is followed by the index of its memory. */
const NAMES_A_MEMORY = 0x40;
const UNREACHABLE = OPCODES.get("unreachable") as Opcode;
const BY_CODE = new Map([...OPCODES.values()].map((opcode) => [opcode.code, opcode]));

/** At an instruction that the handset lacks, it calls `refuse`. The rest of the code then counts as one `unreachable`. */
export function decodeCode(
  cursor: Cursor,
  signatures: Signatures,
  refuse: (start: number, what: string) => void,
): Instruction[] {
  const code: Instruction[] = [];
  while (!cursor.done) {
    const start = cursor.at;
    const first = cursor.byte();
    const number = first === BULK_PREFIX ? (first << 8) + cursor.unsigned() : first;
    const opcode = BY_CODE.get(number) ?? UNREACHABLE;
    if (opcode.code !== number) {
      refuse(start, refusal(number));
      cursor.at += cursor.rest().length;
    }
    const { name: op, kind } = opcode;
    let [arg, alignment] = [0, 1];
    let wide: bigint | null = null;
    let targets: number[] | null = null;
    let signature: Signature | null = null;
    if (kind === "local" || kind === "global") arg = cursor.unsigned();
    else if (kind === "constant") {
      if (op === "i64.const") wide = cursor.fork().signedBigInt();
      arg = cursor.signed();
    } else if (kind === "load" || kind === "store") {
      const flags = cursor.unsigned();
      if (flags & NAMES_A_MEMORY) cursor.unsigned();
      alignment = 1 << (flags & ~NAMES_A_MEMORY);
      arg = cursor.unsigned();
    } else if (kind === "block") signature = signatures.ofType(cursor.signed());
    else if (op === "br_table") targets = [...cursor.list(() => cursor.unsigned()), cursor.unsigned()];
    else if (op === "br" || op === "br_if" || op === "memory.size") arg = cursor.unsigned();
    else if (kind === "call" || kind === "bulk") {
      arg = cursor.unsigned();
      if (op === "call_indirect" || op === "memory.copy") cursor.unsigned();
      if (kind === "call") signature = op === "call" ? signatures.ofFunction(arg) : signatures.ofType(arg);
    }
    code.push({ op, opcode, arg, wide, alignment, targets, signature, start, end: cursor.at });
  }
  return code;
}

/** Names what an opcode that is not in the table belongs to, and says why the handset lacks it. */
function refusal(code: number): string {
  const isIn = (first: number, last: number): boolean => code >= first && code <= last;
  if (code === 0x40) return "memory.grow: the handset's memory never grows; reserve RAM at build time";
  if (isIn(0x2a, 0xbf) || isIn(0xfc00, 0xfc07)) {
    return "an f32 or f64 instruction: the handset has no floating point; use integers or fixed point";
  }
  let what = `the instruction 0x${code.toString(16)}`;
  if (isIn(0x12, 0x13)) what = "a tail call";
  else if (code === 0x1c) what = "a typed select";
  else if (isIn(0xd0, 0xd6)) what = "a reference instruction";
  else if (code === 0xfd) what = "a SIMD instruction";
  else if (code === 0xfe) what = "an atomic instruction";
  return `${what}: the handset runs only the integer part of WebAssembly 1.0`;
}

/** The most operands that a function's code holds at once. */
export function deepestOperandStack(code: Instruction[]): number {
  /** For each open block, the depth when its arms start and when it ends. */
  const open: { start: number; end: number }[] = [];
  let depth = 0;
  let deepest = 0;
  for (const { op, opcode, signature } of code) {
    if (op === "else") depth = open[open.length - 1].start;
    else if (op === "end") depth = open.pop()?.end ?? 0;
    else depth += opcode.pushes - opcode.pops;
    if (signature) {
      const end = depth - signature.params.length + signature.results.length;
      if (opcode.kind === "block") open.push({ start: depth, end });
      else depth = end;
    }
    if (depth > deepest) deepest = depth;
  }
  return deepest;
}
