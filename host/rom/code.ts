// Decodes a validated function's instructions. wasmparser cannot: it misreads the padded table index that
// LLVM writes in `call_indirect`.
import { OperatorCodeNames } from "wasmparser";
import { InputError } from "../base/errors.js";
import { Cursor } from "./cursor.js";
import type { Instruction } from "./module.js";
import { BLOCKS, LOADS, OPCODES, STORES } from "./opcodes.js";

const FIRST_PREFIX = 0xfb;
const VECTOR_PREFIX = 0xfd;

type Immediates = "none" | "unsigned" | "signed" | "block" | "access" | "table" | "pair";

function immediatesOf(op: string): Immediates {
  if (BLOCKS.has(op)) return "block";
  if (LOADS.has(op) || STORES.has(op)) return "access";
  if (op.endsWith(".const")) return "signed";
  if (op === "br_table") return "table";
  if (op === "call_indirect" || op === "memory.copy") return "pair";
  return /^(local|global|memory)\.|^(br|br_if|call)$/.test(op) ? "unsigned" : "none";
}

const SHAPES = new Map([...OPCODES].map(([op, code]) => [code, { op, immediates: immediatesOf(op) }]));

/**
 * From `start` in the file to the function's `end`. `noteType` sees the type of each block and indirect
 * call: an index, or below 0 a value type's code.
 */
export function decodeCode(
  file: Uint8Array,
  start: number,
  who: string,
  noteType: (type: number) => void,
): Instruction[] {
  const cursor = new Cursor(file, start);
  const code: Instruction[] = [];
  for (let depth = 0; depth >= 0; ) {
    const start = cursor.at;
    const first = cursor.byte();
    const opcode =
      first < FIRST_PREFIX ? first : (first << (first === VECTOR_PREFIX ? 12 : 8)) + cursor.unsigned();
    const shape = SHAPES.get(opcode);
    if (!shape) throw refusal(who, OperatorCodeNames[opcode]);
    const { op, immediates } = shape;
    let arg = 0;
    let targets: number[] | null = null;
    if (immediates === "unsigned") arg = cursor.unsigned();
    else if (immediates === "signed") arg = cursor.signed();
    else if (op === "end") depth--;
    else if (immediates === "block") {
      depth++;
      noteType(cursor.signed());
    } else if (immediates === "access") {
      cursor.unsigned();
      arg = cursor.unsigned();
    } else if (immediates === "table") {
      targets = Array.from({ length: cursor.unsigned() + 1 }, () => cursor.unsigned());
    } else if (immediates === "pair") {
      arg = cursor.unsigned();
      cursor.unsigned();
      if (op === "call_indirect") noteType(arg);
    }
    code.push({ op, arg, targets, start, end: cursor.at });
  }
  return code;
}

function refusal(who: string, name = "an unknown instruction"): InputError {
  let reason = "the handset runs only the integer part of WebAssembly 1.0";
  if (/f32|f64/.test(name)) reason = "the handset has no floating point; use integers or fixed point";
  if (name === "memory.grow") reason = "the handset's memory never grows; reserve RAM at build time";
  return new InputError(`${who} uses ${name === "select" ? "a typed select" : name}: ${reason}`);
}
