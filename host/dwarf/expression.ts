// Decodes the expression that says where a variable is. It is a program for a stack machine.
import { Cursor } from "../wasm/cursor.js";
import { WORD_BYTES } from "./codes.js";
import type { Unit } from "./entries.js";

const ARITHMETIC = {
  26: "and",
  27: "div",
  28: "minus",
  29: "mod",
  30: "mul",
  33: "or",
  34: "plus",
  36: "shl",
  37: "shr",
  38: "shra",
  39: "xor",
  41: "eq",
  42: "ge",
  43: "gt",
  44: "le",
  45: "lt",
  46: "ne",
} as const;

export type Operator = (typeof ARITHMETIC)[keyof typeof ARITHMETIC];

/** A step is plain data, so that it can go into JSON. */
export type Step =
  | { op: Operator | "duplicate" | "frame base" }
  /** Pushes a value that cannot be known, such as one on WebAssembly's operand stack. */
  | { op: "unknown" }
  /** The result so far is the value itself. Without this step, it is the value's address. */
  | { op: "value" }
  /** The digits of a number of any size. */
  | { op: "constant"; digits: string }
  /** The address that the linker gave to a variable. */
  | { op: "address"; address: number }
  | { op: "local" | "global"; index: number }
  /** A `piece` ends the expression for the next bytes of the variable. `signed` and `unsigned` convert a number. */
  | { op: "read" | "piece" | "signed" | "unsigned"; bytes: number };

const FIXED_CONSTANTS = { first: 0x08, last: 0x0f };
const LITERALS = { first: 0x30, last: 0x4f };
const SIGNED_ENCODING = 5;

export const constant = (value: number | bigint): Step => ({ op: "constant", digits: `${value}` });

const STEPS: Record<number, (cursor: Cursor, unit: Unit) => Step[]> = {
  3: (cursor) => [{ op: "address", address: cursor.fixed(WORD_BYTES) }],
  6: () => [{ op: "read", bytes: WORD_BYTES }],
  16: (cursor) => [constant(cursor.unsignedBigInt())],
  17: (cursor) => [constant(cursor.signedBigInt())],
  18: () => [{ op: "duplicate" }],
  31: () => [constant(-1), { op: "mul" }],
  32: () => [constant(-1), { op: "xor" }],
  35: (cursor) => [constant(cursor.unsignedBigInt()), { op: "plus" }],
  145: (cursor) => [{ op: "frame base" }, constant(cursor.signedBigInt()), { op: "plus" }],
  147: (cursor) => [{ op: "piece", bytes: cursor.unsigned() }],
  148: (cursor) => [{ op: "read", bytes: cursor.byte() }],
  158: (cursor) => [constant(littleEndian(cursor.sized().rest())), { op: "value" }],
  159: () => [{ op: "value" }],
  161: (cursor, unit) => [{ op: "address", address: unit.address(cursor.unsigned()) }],
  168: (cursor, unit) => [conversion(unit, cursor.unsigned())],
  237: (cursor) => [wasmLocation(cursor)],
};

/** An expression with a step that is not read gives no steps, which locate nothing. */
export function decodeExpression(bytes: Uint8Array, unit: Unit): Step[] {
  const steps: Step[] = [];
  unit.sections.count(bytes.length);
  for (const cursor = new Cursor(bytes); !cursor.done; ) {
    const code = cursor.byte();
    if (code in ARITHMETIC) steps.push({ op: ARITHMETIC[code as keyof typeof ARITHMETIC] });
    else if (code >= LITERALS.first && code <= LITERALS.last) steps.push(constant(code - LITERALS.first));
    else if (code >= FIXED_CONSTANTS.first && code <= FIXED_CONSTANTS.last) {
      // These have 1, 2, 4 and 8 bytes, and each unsigned one is followed by a signed one.
      const size = 1 << ((code - FIXED_CONSTANTS.first) >> 1);
      const bits = littleEndian(cursor.sized(size).rest());
      steps.push(constant(code & 1 ? BigInt.asIntN(8 * size, bits) : bits));
    } else if (code in STEPS) steps.push(...STEPS[code](cursor, unit));
    else return [];
  }
  return steps;
}

const LONGEST_CONSTANT = 256;

export function littleEndian(bytes: Uint8Array): bigint {
  return bytes.subarray(0, LONGEST_CONSTANT).reduceRight((bits, byte) => (bits << 8n) | BigInt(byte), 0n);
}

/** The offset is that of a base type. Without one, the number becomes an address. */
function conversion(unit: Unit, offset: number): Step {
  const type = unit.entryAt(offset);
  const bytes = Math.min(type?.number("byteSize") ?? WORD_BYTES, LONGEST_CONSTANT);
  return {
    op: type?.number("encoding") === SIGNED_ENCODING ? "signed" : "unsigned",
    bytes: Math.max(0, bytes),
  };
}

/** WebAssembly's extension, DW_OP_WASM_location. Its last kind has a fixed size, so that the linker can fill it in. */
function wasmLocation(cursor: Cursor): Step {
  const kind = ["local", "global", "operand", "relocated global"][cursor.byte()];
  if (kind === "relocated global") return { op: "global", index: cursor.fixed(WORD_BYTES) };
  const index = cursor.unsigned();
  return kind === "local" || kind === "global" ? { op: kind, index } : { op: "unknown" };
}
