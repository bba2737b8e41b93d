// A probe is an optional measurement: code that is added to the ROM's, and an object on the host that reads what
// that code has counted. Probes slow the host, so a machine has only those that it is asked for.
import type { Space } from "../../devices/memory.js";
import type { Assembler } from "../../wasm/assembler.js";
import type { Instruction } from "../../wasm/code.js";
import type { FunctionPrices, Price } from "../cost/price.js";
import type { Module } from "../module.js";
import type { Locals } from "./locals.js";
import type { Cause, MeterWriter } from "./meter-writer.js";

export interface Probe<Reader extends ProbeReader = ProbeReader> {
  name: string;
  /** Called once for a ROM, before any code is written. */
  install(linker: Linker): ProbeCode & { attach(instance: ProbeInstance): Reader };
}

/** What a probe may ask for in the instrumented module. */
export interface Linker {
  module: Module;
  flashBytes: number;
  /** Zeroed bytes of the host's memory. Returns their address. */
  reserve(bytes: number): number;
  /** A local in every function that keeps its value across calls. Returns its number for `Locals.reserved`. */
  reserveLocal(): number;
  /** Imports one of the reader's `callbacks`, which takes and gives i32 values. Returns the index to call. */
  importCallback(name: string, params: number, results?: 0 | 1): number;
}

/** The function that is being written. */
export interface FunctionWriter {
  out: Assembler;
  locals: Locals;
  meter: MeterWriter;
  /** Its index in the ROM. */
  index: number;
  /** Null for an import. */
  prices: FunctionPrices | null;
}

/** A load or a store that has just succeeded. Its address is in the local `address`, less the instruction's offset. */
export interface Access {
  instruction: Instruction;
  address: number;
}

/** A `memory.fill` or `memory.copy` that has just succeeded. Each field is a local. */
interface BulkAccess {
  target: number;
  /** Null for a fill. */
  source: number | null;
  length: number;
}

/** Each hook writes code at its kind of place, and leaves the operand stack as it was. */
export interface ProbeCode {
  /** At the start of a function or an import, before anything is charged. */
  enter?(writer: FunctionWriter): void;
  /** Once a function's frame is known to fit on the stack. */
  framePushed?(writer: FunctionWriter): void;
  /** At the end of a function or an import. */
  leave?(writer: FunctionWriter): void;
  /** Before each of the ROM's instructions, and before it is charged. */
  instruction?(writer: FunctionWriter, instruction: Instruction, price: Price): void;
  /** The meter has been charged the cycles in the i32 local `cycles`, which were worked out at run time. */
  computed?(writer: FunctionWriter, cycles: number, cause: Cause): void;
  load?(writer: FunctionWriter, access: Access): void;
  /** A `flash_read8` has just succeeded, at the address in the local `address`. */
  flashByte?(writer: FunctionWriter, address: number): void;
  store?(writer: FunctionWriter, access: Access): void;
  bulk?(writer: FunctionWriter, access: BulkAccess): void;
}

/** One machine's side of the instrumented module. */
export interface ProbeInstance {
  /** It covers the whole wasm memory, so addresses from `reserve` apply. */
  view: DataView;
  /** What the meter's stack bits hold when no function is active. */
  emptyStack: number;
  /** The meter's reading, while the host has control. */
  cyclesLeft(): number;
  /** For a cost model's probe, while an import runs: charges cycles of waiting for memory. */
  wait(cycles: number): void;
  /** The ROM's memory, a live view. */
  memory: Uint8Array;
  /** The present value of the global with this index in the ROM. */
  global(index: number): number | bigint;
  /** For a callback: the active calls, innermost first. Slow. The offset is null in an import, and rough in the first. */
  calls(): { function: string; offset: number | null }[];
}

export interface ProbeReader<State = unknown> {
  callbacks?: Record<string, (...args: number[]) => unknown>;
  /** The machine is being reset or restored. */
  reset(): void;
  /** For a probe whose findings are part of a snapshot, and so are restored with it. */
  snapshot?(): State;
  restore?(state: State): void;
  /** The host is about to call into the ROM, and has set the meter afresh. */
  entering?(): void;
  /** An import has been charged these cycles of waiting. */
  waited?(cycles: number): void;
  /** An import has read from the ROM's memory or from flash. */
  read?(space: Space, address: number, length: number): void;
  /** A data segment or an import wrote to the ROM's memory. */
  written?(address: number, length: number): void;
  /** A fault has ended the active calls, so their `leave` code never ran. `trapped` is not charged. */
  unwind?(cyclesLeft: number, trapped: Instruction | null): void;
}
