// What the instrumented code and the host share.
//
// The ROM's memory is the top of a larger wasm memory, and every access is moved up by a constant offset.
// Addresses cannot wrap, so the ROM cannot reach what lies below it: the meter, flash and the measurements.
import { PAGE_BYTES } from "../layout.js";

/**
 * The meter is one i64 that every function takes as its last parameter and gives back as its last result,
 * so it lives in a register. Its upper bits are the cycles left before the watchdog, signed. Its lower
 * bits count stack bytes, from a start such that a byte too many carries into STACK_OVERFLOW.
 */
export const CYCLE_SHIFT = 20;
export const ONE_CYCLE = 2 ** CYCLE_SHIFT;
export const STACK_BITS = ONE_CYCLE - 1;
export const STACK_OVERFLOW = ONE_CYCLE / 2;

/** Where the meter is left for the host: around imports and entries, and before whatever may trap. */
export const METER_ADDRESS = 0;
export const STACK_PEAK_ADDRESS = 8;
/** The address of the running function's node in the call tree. */
export const CURRENT_NODE_ADDRESS = 12;
export const FLASH_ADDRESS = 16;

/** A node of the call tree is two i64 counters. */
export const NODE = { calls: 0, cycles: 8, bytes: 16 };
/** Past this many nodes, each function gets one more at most. */
export const TREE_NODES = 16_384;
/** A cache from a caller's node and a function to the callee's node; the host fills it. */
export const SLOT = { caller: 0, function: 4, node: 8, bytes: 16 };
export const SLOT_COUNT = 16_384;

/** Optional measurements. They slow the host, and change no count. */
export interface Probes {
  /** Which bytes are written, and the peak of the stack. */
  measure: boolean;
  /** Calls and cycles for each path of calls. */
  profile: boolean;
}

/** Addresses in the wasm memory. */
export interface Backstage {
  slots: number;
  nodes: number;
  /** A byte for each of the ROM's, set when that one is written. */
  shadow: number;
  /** The ROM's address 0. */
  base: number;
}

export function planBackstage(
  sizes: { flash: number; memory: number; functions: number },
  probes: Probes,
): Backstage {
  const slots = roundUp(FLASH_ADDRESS + sizes.flash, SLOT.bytes);
  const nodes = slots + (probes.profile ? SLOT_COUNT * SLOT.bytes : 0);
  const shadow = nodes + (probes.profile ? (TREE_NODES + sizes.functions) * NODE.bytes : 0);
  return { slots, nodes, shadow, base: roundUp(shadow + (probes.measure ? sizes.memory : 0), PAGE_BYTES) };
}

function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit;
}
