import { OperatorCodeNames } from "wasmparser";

const ACCEPTED_RANGES = [
  [0x00, 0x05], // unreachable, nop, block, loop, if, else
  [0x0b, 0x11], // end, branches, return, calls
  [0x1a, 0x1b], // drop, select
  [0x20, 0x24], // locals, globals
  [0x28, 0x29], // whole loads
  [0x2c, 0x37], // narrow loads, whole stores
  [0x3a, 0x3f], // narrow stores, memory.size
  [0x41, 0x42], // constants
  [0x45, 0x5a], // comparisons
  [0x67, 0x8a], // arithmetic
  [0xa7, 0xa7], // wrap
  [0xac, 0xad], // extend
  [0xc0, 0xc4], // sign extension
  [0xfc0a, 0xfc0b], // memory.copy, memory.fill
];

/** The instructions that a ROM may use, by name. */
export const OPCODES: ReadonlyMap<string, number> = new Map(
  ACCEPTED_RANGES.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, i) => [OperatorCodeNames[first + i], first + i] as const),
  ),
);

function opsMatching(pattern: RegExp): ReadonlySet<string> {
  return new Set([...OPCODES.keys()].filter((op) => pattern.test(op)));
}

export const LOADS = opsMatching(/\.load/);
export const STORES = opsMatching(/\.store/);
export const DIVISIONS = opsMatching(/\.(div|rem)_/);
/** The instructions that open a label, each closed by an `end`. */
export const BLOCKS = opsMatching(/^(block|loop|if)$/);
