// A decoded WebAssembly module: only what a ROM may contain.
import type { DeviceImport } from "../devices/index.js";
import type { Instruction } from "../wasm/code.js";
import type { Global, LocalRun, Signature, ValueType } from "../wasm/types.js";

export interface RomFunction {
  name: string;
  /** An index into the module's `types`. */
  type: number;
  signature: Signature;
  /** Null for a function with code. */
  imported: DeviceImport | null;
  /** Runs of declared locals, after the parameters. */
  locals: LocalRun[];
  /** Ends with the function's own `end`. */
  code: Instruction[];
  /** What it takes of the code section, with its length and its list of locals. */
  bytes: number;
}

/** The stack that C and Rust keep in memory; see memory-stack.ts. */
export interface MemoryStack {
  /** The index of the stack pointer among the globals. */
  global: number;
  /** Its first value. The stack grows down from here. */
  top: number;
  /** Below this lies data, as far as the file tells. Null if nothing is known to lie below the stack. */
  floor: number | null;
  /** The most that each function takes; infinite if it uses `alloca`, or moves the pointer to another stack. */
  frames: Map<RomFunction, number>;
  /** Just before each of these instructions, the topmost operand is an address down to which the stack reaches. */
  marks: Set<Instruction>;
}

export interface Module {
  types: Signature[];
  /** Imports come first, as in WebAssembly's own numbering. */
  functions: RomFunction[];
  globals: Global[];
  /** Exported functions by name. */
  exports: Map<string, number>;
  /** The first values of exported globals, by name. A linker gives the addresses of its symbols in this way. */
  exportedValues: Map<string, number>;
  start: number | null;
  memoryBytes: number;
  tableSize: number;
  elements: { offset: number; functions: number[] }[];
  data: { offset: number; bytes: Uint8Array }[];
  memoryStack: MemoryStack | null;
}

/** The type of each local, by its index. The parameters come first. */
export function typesOfLocals({ signature, locals }: RomFunction): ValueType[] {
  return [...signature.params, ...locals.flatMap(({ count, type }) => Array<ValueType>(count).fill(type))];
}

const LINKAGE_BYTES = 8;
const VALUE_BYTES = { i32: 4, i64: 8 };

/** What one call takes of the modelled stack. */
export function frameBytes({ signature, locals }: RomFunction): number {
  let bytes = LINKAGE_BYTES;
  for (const type of signature.params) bytes += VALUE_BYTES[type];
  for (const { count, type } of locals) bytes += count * VALUE_BYTES[type];
  return bytes;
}
