import type { RomFunction, ValueType } from "../module.js";
import type { Assembler } from "./assembler.js";
import { TYPE_CODES } from "./context.js";

const SCRATCH_I32 = 3;
const SCRATCH_I64 = 2;

/** The locals of an instrumented function: the ROM's parameters, the meter, the ROM's locals, then ours. */
export class Locals {
  readonly meter: number;
  /** Holds the caller's node of the call tree. */
  readonly caller: number;
  readonly runs: RomFunction["locals"];

  /** Scratch locals take room on the engine's stack, so a function gets them only if it needs them. */
  constructor(fn: RomFunction, withScratch: boolean) {
    this.meter = fn.signature.params.length;
    this.caller = fn.locals.reduce((next, { count }) => next + count, this.meter + 1);
    this.runs = [...fn.locals, { count: 1, type: "i32" }];
    if (withScratch) this.runs.push({ count: SCRATCH_I32, type: "i32" }, { count: SCRATCH_I64, type: "i64" });
  }

  /** Where the ROM's local `index` has moved to. */
  moved(index: number): number {
    return index < this.meter ? index : index + 1;
  }

  scratch(type: ValueType, nth: number): number {
    return this.caller + 1 + (type === "i64" ? SCRATCH_I32 : 0) + nth;
  }
}

export function declareLocals(out: Assembler, runs: RomFunction["locals"]): void {
  out.list(runs, ({ count, type }) => {
    out.unsigned(count);
    out.byte(TYPE_CODES[type]);
  });
}
