// Which functions an ARM compiler would inline, and what it costs to call the others.

import { getOrAdd } from "../../../base/maps.js";
import type { Instruction } from "../../../wasm/code.js";
import type { Module, RomFunction } from "../../module.js";
import { INDIRECT, type Outline, outline } from "./outline.js";

/** In instructions. */
export const SMALL_FUNCTION = 48;
const MOST_SAVED_REGISTERS = 9;
const BRANCH = 3;
/** Loading the address from the table, and jumping there. */
const INDIRECT_BRANCH = 5;
/** A function that ends by calling itself becomes a loop. */
const TAIL_CALL = 4;
/** Never free, so that the watchdog ends any tree of calls. */
const INLINED_CALL = 1;
const LONGEST_TAIL = 8;

export class Calls {
  private readonly outlines = new Map<RomFunction, Outline>();
  /** Functions in the table. They pay for their frame on entry; for the others the caller pays. */
  private readonly indirect = new Set<RomFunction>();
  private readonly inlined: boolean[];
  private readonly frames = new Map<RomFunction, number>();

  constructor(private readonly module: Module) {
    const { functions, elements, exports } = module;
    for (const segment of elements)
      for (const index of segment.functions) this.indirect.add(functions[index]);
    const callers = new Int32Array(functions.length);
    for (const index of exports.values()) callers[index]++;
    for (const fn of functions) {
      const its = outline(fn.code);
      this.outlines.set(fn, its);
      for (let i = 0; i < its.called.length; i++) callers[its.called[i]]++;
    }
    this.inlined = functions.map(
      (fn, index) =>
        (fn.code.length <= SMALL_FUNCTION || callers[index] === 1) &&
        !this.outlineOf(fn).called.includes(index) &&
        !this.indirect.has(fn),
    );
  }

  outlineOf(fn: RomFunction): Outline {
    return this.outlines.get(fn) as Outline;
  }

  /** Whether any of these is still called after inlining. */
  remain(callees: number[]): boolean {
    return callees.some((index) => index === INDIRECT || !this.inlined[index]);
  }

  entry(fn: RomFunction): number {
    return this.indirect.has(fn) ? this.frame(fn) : 0;
  }

  /** The price of the `call` or `call_indirect` at `at`. Each argument takes a move. */
  call(caller: RomFunction, at: number): number {
    const { op, arg } = caller.code[at];
    if (op === "call_indirect") return INDIRECT_BRANCH + this.module.types[arg].params.length;
    if (this.inlined[arg]) return INLINED_CALL;
    const callee = this.module.functions[arg];
    if (callee === caller && isTail(caller.code, at)) return TAIL_CALL;
    return BRANCH + callee.signature.params.length + (this.indirect.has(callee) ? 0 : this.frame(callee));
  }

  /** Saving registers, restoring them and returning. A function that calls none can use the scratch ones. */
  private frame(fn: RomFunction): number {
    return getOrAdd(this.frames, fn, () => {
      let saved = this.remain(this.outlineOf(fn).callees) ? 2 : -2;
      for (const type of fn.signature.params) saved += type === "i64" ? 2 : 1;
      for (const { count, type } of fn.locals) saved += type === "i64" ? 2 * count : count;
      return BRANCH + 2 * Math.max(0, Math.min(saved, MOST_SAVED_REGISTERS));
    });
  }
}

/** Whether nothing but a sum lies between a call and the return. */
function isTail(code: Instruction[], at: number): boolean {
  const rest = code.slice(at + 1, at + 1 + LONGEST_TAIL);
  const other = rest.find(({ op }) => !["local.get", "i32.const", "i32.add", "end"].includes(op));
  return other ? other.op === "return" : at + 1 + rest.length === code.length;
}
