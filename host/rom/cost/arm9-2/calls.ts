// Which functions an ARM compiler would inline, and what it costs to call the others.
import type { Instruction, Module, RomFunction } from "../../module.js";

/** In instructions. */
const SMALL_FUNCTION = 48;
const MOST_SAVED_REGISTERS = 9;
const BRANCH = 3;
/** Loading the address from the table, and jumping there. */
const INDIRECT_BRANCH = 5;
/** A function that ends by calling itself becomes a loop. */
const TAIL_CALL = 4;
/** Never free, so that the watchdog ends any tree of calls. */
const INLINED_CALL = 1;
const LONGEST_TAIL = 8;
const TAIL = new Set(["local.get", "i32.const", "i32.add", "end"]);

export class Calls {
  /** Functions in the table. They pay for their frame on entry; for the others the caller pays. */
  private readonly indirect: Set<RomFunction>;
  private readonly inlined: Set<RomFunction>;
  private readonly frames = new Map<RomFunction, number>();

  constructor(private readonly module: Module) {
    const { functions, elements, exports } = module;
    this.indirect = new Set(
      elements.flatMap((segment) => segment.functions.map((index) => functions[index])),
    );
    const callers = new Int32Array(functions.length);
    const recursive = new Set<RomFunction>();
    for (const fn of functions) {
      fn.code.forEach(({ op, arg }) => {
        if (op !== "call") return;
        callers[arg]++;
        if (functions[arg] === fn) recursive.add(fn);
      });
    }
    for (const index of exports.values()) callers[index]++;
    const isCheap = (fn: RomFunction, index: number) =>
      fn.code.length <= SMALL_FUNCTION || callers[index] === 1;
    this.inlined = new Set(
      functions.filter((fn, index) => isCheap(fn, index) && !recursive.has(fn) && !this.indirect.has(fn)),
    );
  }

  /** Whether an instruction is still a call after inlining. */
  leaves({ op, arg }: Instruction): boolean {
    return op === "call" ? !this.inlined.has(this.module.functions[arg]) : op === "call_indirect";
  }

  entry(fn: RomFunction): number {
    return this.indirect.has(fn) ? this.frame(fn) : 0;
  }

  /** The price of the `call` or `call_indirect` at `at`. Each argument takes a move. */
  call(caller: RomFunction, at: number): number {
    const { op, arg } = caller.code[at];
    if (op === "call_indirect") return INDIRECT_BRANCH + this.module.types[arg].params.length;
    const callee = this.module.functions[arg];
    if (this.inlined.has(callee)) return INLINED_CALL;
    if (callee === caller && isTail(caller.code, at)) return TAIL_CALL;
    return BRANCH + callee.signature.params.length + this.frame(callee) - this.entry(callee);
  }

  /** Saving registers, restoring them and returning. A function that calls none can use the scratch ones. */
  private frame(fn: RomFunction): number {
    let cycles = this.frames.get(fn);
    if (cycles === undefined) {
      let saved = fn.code.some((instruction) => this.leaves(instruction)) ? 3 : -2;
      for (const type of fn.signature.params) saved += type === "i64" ? 2 : 1;
      for (const { count, type } of fn.locals) saved += type === "i64" ? 2 * count : count;
      cycles = BRANCH + 2 * Math.max(0, Math.min(saved, MOST_SAVED_REGISTERS));
      this.frames.set(fn, cycles);
    }
    return cycles;
  }
}

/** Whether nothing but a sum lies between a call and the return. */
function isTail(code: Instruction[], at: number): boolean {
  const rest = code.slice(at + 1, at + 1 + LONGEST_TAIL);
  const other = rest.find(({ op }) => !TAIL.has(op));
  return other ? other.op === "return" : at + 1 + rest.length === code.length;
}
