// Where the core keeps its state: in one WebAssembly memory, which translated code and TypeScript both use.
import { PAGE_BYTES } from "../../base/layout.js";
import { LINE_BYTES } from "../../rom/cost/memory-system.js";
import type { Code } from "./wasm.js";

/** The numbers of the words at the start of the memory. Words 0 to 14 are the registers. */
export const WORD = {
  /** The flags, each 0 or 1. */
  n: 16,
  z: 17,
  c: 18,
  v: 19,
  lowestStack: 20,
  systemCall: 21,
  /** Translated code runs in slices. These count the core cycles and instructions of the present one. */
  elapsed: 22,
  instructions: 23,
  /** The slice ends with the first block after which `elapsed` has reached this. */
  sliceCycles: 24,
  /** The low 32 bits of the clock's cycles, which leave out `elapsed`. */
  clock: 25,
  /** The function that is running, and the time since when. */
  runningFunction: 26,
  runningSince: 27,
};
export const STATE_WORDS = 32;

/** The flags lie in this order from bit 31 of the status register down. */
export const FLAGS = ["n", "z", "c", "v"] as const;

export const get = (word: number): Code => `(load ${4 * word})`;
export const put = (word: number, value: Code | number): Code => `(store ${4 * word} ${value})`;

/** The addresses of the tables that follow those words. */
export interface Tables {
  /** 64 bits for each function: its cycles. */
  profile: number;
  /** A word for each instruction: the number of the block that starts there, or 0. */
  blocks: number;
  /** A byte for each line of the address space: its state in a cache. */
  instructionLines: number;
  dataLines: number;
  /** The ARM's own address space. */
  space: number;
  spaceBytes: number;
}

export function allocate(
  functions: number,
  codeBytes: number,
  spaceBytes: number,
): { memory: WebAssembly.Memory; tables: Tables } {
  const lines = spaceBytes / LINE_BYTES;
  const profile = 4 * STATE_WORDS;
  const blocks = profile + 8 * functions;
  const instructionLines = blocks + codeBytes;
  const dataLines = instructionLines + lines;
  const space = Math.ceil((dataLines + lines) / PAGE_BYTES) * PAGE_BYTES;
  const pages = Math.ceil((space + spaceBytes) / PAGE_BYTES);
  return {
    memory: new WebAssembly.Memory({ initial: pages, maximum: pages }),
    tables: { profile, blocks, instructionLines, dataLines, space, spaceBytes },
  };
}
