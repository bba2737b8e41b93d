// A form says how an attribute's value is encoded, and what that value stands for.
import type { Cursor } from "../wasm/cursor.js";
import { UnusableDwarf } from "./sections.js";

export type Meaning =
  | "constant"
  | "bytes"
  | "address"
  | "address index"
  | "string"
  | "string offset"
  | "line string offset"
  | "string index"
  | "reference"
  | "reference in unit"
  | "offset"
  | "list index";

/** A number is a bigint only if it may not fit in 53 bits. */
export type RawValue = number | bigint | string | Uint8Array;

export interface Form {
  meaning: Meaning;
  read(cursor: Cursor): RawValue;
}

/** The abbreviation holds the value of an attribute with this form. */
export const IMPLICIT_CONSTANT = 0x21;

const fixed = (bytes: number) => (cursor: Cursor) => cursor.fixed(bytes);
const unsigned = (cursor: Cursor) => cursor.unsigned();
const block = (length: (cursor: Cursor) => number) => (cursor: Cursor) => cursor.sized(length(cursor)).rest();
const eightBytes = (cursor: Cursor) => BigInt(cursor.fixed(4)) | (BigInt(cursor.fixed(4)) << 32n);

const FORMS: Record<number, [Meaning, Form["read"]]> = {
  1: ["address", fixed(4)],
  3: ["bytes", block(fixed(2))],
  4: ["bytes", block(fixed(4))],
  5: ["constant", fixed(2)],
  6: ["constant", fixed(4)],
  7: ["constant", eightBytes],
  8: ["string", (cursor) => cursor.terminatedText()],
  9: ["bytes", block(unsigned)],
  10: ["bytes", block(fixed(1))],
  11: ["constant", fixed(1)],
  12: ["constant", fixed(1)],
  13: ["constant", (cursor) => cursor.signedBigInt()],
  14: ["string offset", fixed(4)],
  15: ["constant", (cursor) => cursor.unsignedBigInt()],
  16: ["reference", fixed(4)],
  17: ["reference in unit", fixed(1)],
  18: ["reference in unit", fixed(2)],
  19: ["reference in unit", fixed(4)],
  21: ["reference in unit", unsigned],
  23: ["offset", fixed(4)],
  24: ["bytes", block(unsigned)],
  25: ["constant", () => 1],
  26: ["string index", unsigned],
  27: ["address index", unsigned],
  30: ["bytes", block(() => 16)],
  31: ["line string offset", fixed(4)],
  34: ["list index", unsigned],
  35: ["list index", unsigned],
  37: ["string index", fixed(1)],
  38: ["string index", fixed(2)],
  39: ["string index", fixed(3)],
  40: ["string index", fixed(4)],
  41: ["address index", fixed(1)],
  42: ["address index", fixed(2)],
  43: ["address index", fixed(3)],
  44: ["address index", fixed(4)],
};

export function formOf(code: number): Form {
  if (!FORMS[code])
    throw new UnusableDwarf(`it has values in the form 0x${code.toString(16)}, which is not read`);
  const [meaning, read] = FORMS[code];
  return { meaning, read };
}
