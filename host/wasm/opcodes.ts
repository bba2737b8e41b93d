// The instructions that a ROM may use: the integer part of WebAssembly 1.0, sign extension, and two of bulk memory.
import type { ValueType } from "./types.js";

/** A `block` opens a label, an `end` closes an arm of one, and a `jump` goes to one. */
type ControlKind = "block" | "end" | "jump" | "call" | "trap";
type DataKind = "local" | "global" | "constant" | "load" | "store" | "bulk" | "comparison" | "arithmetic";
export type Kind = ControlKind | DataKind | "other";

export interface Opcode {
  /** The name in WebAssembly's text format, such as `i32.shr_u`. */
  name: string;
  /** The name without its type and sign, such as `shr`. */
  operation: string;
  /** A prefix, if it has one, is the upper byte. */
  code: number;
  kind: Kind;
  /** How many operands it takes and gives. A call or a block also moves those of its signature. */
  pops: number;
  pushes: number;
  /** The type with which its name begins, or `i32`. */
  type: ValueType;
  isSigned: boolean;
  /** How many bytes it loads, stores or sign-extends. */
  bytes: number;
}

const COMPARISONS = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
const BIT_COUNTS = "clz ctz popcnt";
const ARITHMETIC = "add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr";

/** Each row is a run of consecutive opcodes, whose names share a prefix. */
const TABLE: [first: number, kind: Kind, pops: number, pushes: number, prefix: string, names: string][] = [
  [0x00, "trap", 0, 0, "", "unreachable"],
  [0x01, "other", 0, 0, "", "nop"],
  [0x02, "block", 0, 0, "", "block loop"],
  [0x04, "block", 1, 0, "", "if"],
  [0x05, "end", 0, 0, "", "else"],
  [0x0b, "end", 0, 0, "", "end"],
  [0x0c, "jump", 0, 0, "", "br"],
  [0x0d, "jump", 1, 0, "", "br_if br_table"],
  [0x0f, "jump", 0, 0, "", "return"],
  [0x10, "call", 0, 0, "", "call"],
  [0x11, "call", 1, 0, "", "call_indirect"],
  [0x1a, "other", 1, 0, "", "drop"],
  [0x1b, "other", 3, 1, "", "select"],
  [0x20, "local", 0, 1, "local.", "get"],
  [0x21, "local", 1, 0, "local.", "set"],
  [0x22, "local", 1, 1, "local.", "tee"],
  [0x23, "global", 0, 1, "global.", "get"],
  [0x24, "global", 1, 0, "global.", "set"],
  [0x28, "load", 1, 1, "", "i32.load i64.load"],
  [0x2c, "load", 1, 1, "i32.", "load8_s load8_u load16_s load16_u"],
  [0x30, "load", 1, 1, "i64.", "load8_s load8_u load16_s load16_u load32_s load32_u"],
  [0x36, "store", 2, 0, "", "i32.store i64.store"],
  [0x3a, "store", 2, 0, "", "i32.store8 i32.store16 i64.store8 i64.store16 i64.store32"],
  [0x3f, "other", 0, 1, "memory.", "size"],
  [0x41, "constant", 0, 1, "", "i32.const i64.const"],
  [0x45, "comparison", 1, 1, "i32.", "eqz"],
  [0x46, "comparison", 2, 1, "i32.", COMPARISONS],
  [0x50, "comparison", 1, 1, "i64.", "eqz"],
  [0x51, "comparison", 2, 1, "i64.", COMPARISONS],
  [0x67, "arithmetic", 1, 1, "i32.", BIT_COUNTS],
  [0x6a, "arithmetic", 2, 1, "i32.", ARITHMETIC],
  [0x79, "arithmetic", 1, 1, "i64.", BIT_COUNTS],
  [0x7c, "arithmetic", 2, 1, "i64.", ARITHMETIC],
  [0xa7, "arithmetic", 1, 1, "i32.", "wrap_i64"],
  [0xac, "arithmetic", 1, 1, "i64.", "extend_i32_s extend_i32_u"],
  [0xc0, "arithmetic", 1, 1, "i32.", "extend8_s extend16_s"],
  [0xc2, "arithmetic", 1, 1, "i64.", "extend8_s extend16_s extend32_s"],
  [0xfc0a, "bulk", 3, 0, "memory.", "copy fill"],
];

export const OPCODES: ReadonlyMap<string, Opcode> = new Map(
  TABLE.flatMap(([first, kind, pops, pushes, prefix, names]) =>
    names.split(" ").map((suffix, nth): [string, Opcode] => {
      const name = prefix + suffix;
      const [operation] = name.slice(name.indexOf(".") + 1).split("_");
      const type = name.startsWith("i64") ? "i64" : "i32";
      const bytes = Number(/\d+/.exec(operation)?.[0] ?? type.slice(1)) / 8;
      const isSigned = name.endsWith("_s");
      return [name, { name, operation, code: first + nth, kind, pops, pushes, type, isSigned, bytes }];
    }),
  ),
);

export const isAccess = ({ kind }: Opcode): boolean => kind === "load" || kind === "store";
export const isDivision = ({ operation }: Opcode): boolean => operation === "div" || operation === "rem";
