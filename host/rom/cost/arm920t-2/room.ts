// How many registers there are for values at each place, in code that has too few.
import type { Instruction } from "../../../wasm/code.js";
import type { Values } from "./values.js";

/** r0 to r12, and the link register. */
export const REGISTERS = 14;
/** A straight run of fewer operations than this is short. */
const SHORT_RUN = 50;
/** Among short runs, values keep their registers across many branches, and some registers are set aside for reloading. */
const AMONG_BRANCHES = 11;
/** In a long run, a compiler interleaves independent chains of operations, which takes a register for every so many. */
const CHAINS_A_REGISTER = 3;
const FEWEST = 7;

export interface Room {
  /** How many registers there are just after each instruction. */
  registers: Uint8Array;
  /** 1 for each instruction in a short run, which has little other work to do while it waits for a reload. */
  isShort: Uint8Array;
}

export function roomIn(code: Instruction[], { reads }: Values): Room {
  const room: Room = { registers: new Uint8Array(code.length), isShort: new Uint8Array(code.length) };
  /** For each operation, the length of the longest chain in its run that ends there. */
  const depths = new Int32Array(code.length);
  let run = { start: 0, operations: 0, longestChain: 1 };
  for (let at = 0; at < code.length; at++) {
    const { op, opcode } = code[at];
    const sources = reads[at];
    if (sources && opcode.kind !== "local") {
      for (const source of sources) {
        if (source >= run.start && source < at) depths[at] = Math.max(depths[at], depths[source]);
      }
      run.longestChain = Math.max(run.longestChain, ++depths[at]);
      run.operations++;
    }
    const { kind } = opcode;
    if (kind !== "end" && kind !== "jump" && kind !== "call" && op !== "if" && op !== "loop") continue;
    const isShort = run.operations < SHORT_RUN;
    const interleaved = Math.floor(run.operations / run.longestChain / CHAINS_A_REGISTER);
    const registers = isShort ? AMONG_BRANCHES : Math.max(FEWEST, REGISTERS - interleaved);
    room.registers.fill(registers, run.start, at + 1);
    room.isShort.fill(Number(isShort), run.start, at + 1);
    run = { start: at + 1, operations: 0, longestChain: 1 };
  }
  return room;
}
