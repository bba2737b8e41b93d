// WebAssembly's arithmetic as C expressions. Values are unsigned, so that overflow wraps, and no expression
// is undefined for operands on which WebAssembly does not trap.
import type { Opcode } from "../../wasm/opcodes.js";
import type { ValueType } from "../../wasm/types.js";

export const C_TYPES: Record<ValueType, string> = { i32: "u32", i64: "u64" };

const OPERATORS: Record<string, string> = {
  ...{ add: "+", sub: "-", mul: "*", div: "/", rem: "%", and: "&", or: "|", xor: "^" },
  ...{ eq: "==", ne: "!=", lt: "<", le: "<=", gt: ">", ge: ">=" },
};

/** Each operand is the name of a variable, so it may be used twice. */
export function expression({ operation, type, isSigned }: Opcode, [a, b]: string[]): string {
  const bits = type === "i32" ? 32 : 64;
  const signed = (value: string): string => (isSigned ? `(s${bits})${value}` : value);
  const count = (value: string): string => `((u32)${value} & ${bits - 1})`;
  const builtin = (name: string): string => `__builtin_${name}${bits === 64 ? "ll" : ""}(${a})`;
  const infix = `${signed(a)} ${OPERATORS[operation]} ${signed(b)}`;
  const others: Record<string, string> = {
    // The lowest number's remainder by -1 is 0 in WebAssembly, and undefined in C.
    rem: isSigned ? `${signed(b)} == -1 ? 0 : ${infix}` : infix,
    shl: `${a} << ${count(b)}`,
    shr: `${signed(a)} >> ${count(b)}`,
    rotl: `${a} << ${count(b)} | ${a} >> ${count(`-${b}`)}`,
    rotr: `${a} >> ${count(b)} | ${a} << ${count(`-${b}`)}`,
    clz: `${a} ? ${builtin("clz")} : ${bits}`,
    ctz: `${a} ? ${builtin("ctz")} : ${bits}`,
    popcnt: builtin("popcount"),
    eqz: `${a} == 0`,
    extend8: `(s8)${a}`,
    extend16: `(s16)${a}`,
    extend32: `(s32)${a}`,
    extend: isSigned ? `(s32)${a}` : a,
    wrap: `(u32)${a}`,
  };
  return others[operation] ?? infix;
}

export function constant(type: ValueType, value: bigint): string {
  return type === "i32" ? `${BigInt.asUintN(32, value)}u` : `${BigInt.asUintN(64, value)}ull`;
}

/** The place that a load or store reaches. `alignment` is what the ROM promises of the address, in bytes. */
export function memoryAt({ bytes, isSigned }: Opcode, address: string, alignment: number): string {
  const type = `${isSigned ? "s" : "u"}${8 * bytes}`;
  // The ARM9 moves a 64-bit value as two words.
  const isAligned = alignment >= Math.min(bytes, 4);
  return isAligned ? `AT(${type}, ${address})` : `PACKED_AT(${type}, ${alignment}, ${address})`;
}
