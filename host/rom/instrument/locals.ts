import type { LocalRun, ValueType } from "../../wasm/types.js";
import type { RomFunction } from "../module.js";

const SCRATCH_I32 = 4;
const SCRATCH_I64 = 2;

/**
 * The locals of an instrumented function. The meter follows the ROM's parameters, so it takes the index of the
 * ROM's first local. That one moves to the end, and the others keep theirs. After them come scratch locals, which
 * hold a value within the code for one instruction, and then those that probes have reserved.
 */
export class Locals {
  readonly meter: number;
  /** Where the ROM's first local has gone. */
  readonly displaced: number;
  readonly runs: LocalRun[];

  constructor(fn: RomFunction, probeLocals: number) {
    const [first, ...rest] = fn.locals.filter(({ count }) => count > 0);
    this.runs = first ? [{ ...first, count: first.count - 1 }, ...rest, { ...first, count: 1 }] : [];
    this.meter = fn.signature.params.length;
    this.displaced = this.runs.reduce((last, { count }) => last + count, this.meter);
    this.runs.push({ count: SCRATCH_I64, type: "i64" }, { count: SCRATCH_I32 + probeLocals, type: "i32" });
  }

  scratch(type: ValueType, nth: number): number {
    return this.displaced + 1 + (type === "i32" ? SCRATCH_I64 : 0) + nth;
  }

  /** Holds a charge that was worked out at run time. */
  get computed(): number {
    return this.scratch("i32", SCRATCH_I32 - 1);
  }

  reserved(nth: number): number {
    return this.scratch("i32", SCRATCH_I32 + nth);
  }
}
