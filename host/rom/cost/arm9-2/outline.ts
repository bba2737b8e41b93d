// A first pass over a function: where its blocks end, and what each loop changes.
import type { Instruction } from "../../module.js";
import { BLOCKS } from "../../opcodes.js";
import type { Calls } from "./calls.js";

/** In instructions. A longer loop has no registers to spare. The limit also keeps this pass linear. */
const SHORT_LOOP = 300;
const JUMPS = new Set([...BLOCKS, "else", "end", "br", "br_if", "br_table", "return"]);

/** A local that changes only by a constant, at the end of each turn. */
export interface Counter {
  /** The index of that addition. */
  step: number;
  /** What the pricing pass has seen it used for: an address; anything but an address or a comparison. */
  indexes: boolean;
  isNeeded: boolean;
}

export interface ShortLoop {
  /** The index of its `loop` instruction. */
  start: number;
  /** The locals that it assigns. */
  locals: Set<number>;
  /** The globals that it assigns, or null if it calls out and so might assign any. */
  globals: Set<number> | null;
  counters: Map<number, Counter>;
}

export interface Outline {
  /** For each `block`, `loop` and `if`, the index of its `end`. */
  ends: Int32Array;
  /** By their starts. */
  loops: Map<number, ShortLoop>;
}

export function outline(code: Instruction[], calls: Calls): Outline {
  const ends = new Int32Array(code.length);
  const loops = new Map<number, ShortLoop>();
  const open: number[] = [];
  for (let at = 0; at < code.length; at++) {
    const { op } = code[at];
    if (BLOCKS.has(op)) open.push(at);
    const start = op === "end" ? open.pop() : undefined;
    if (start === undefined) continue;
    ends[start] = at;
    if (code[start].op === "loop" && at - start < SHORT_LOOP)
      loops.set(start, readLoop(code, start, at, calls));
  }
  return { ends, loops };
}

function readLoop(code: Instruction[], start: number, end: number, calls: Calls): ShortLoop {
  const loop: ShortLoop = { start, locals: new Set(), globals: new Set(), counters: new Map() };
  // Where each local was stepped since the last jump or label.
  const steps = new Map<number, number>();
  let depth = 0;
  for (let at = start + 1; at < end; at++) {
    const { op, arg } = code[at];
    if (op === "local.set" || op === "local.tee") {
      if (loop.locals.has(arg)) {
        loop.counters.delete(arg);
        steps.delete(arg);
      } else if (endsStep(code, at)) steps.set(arg, at - 1);
      loop.locals.add(arg);
    } else if (op === "global.set") loop.globals?.add(arg);
    else if (calls.leaves(code[at])) loop.globals = null;
    else if (JUMPS.has(op)) {
      if ((op === "br" || op === "br_if") && arg === depth) {
        for (const [local, step] of steps)
          loop.counters.set(local, { step, indexes: false, isNeeded: false });
      }
      if (steps.size > 0) steps.clear();
      if (BLOCKS.has(op)) depth++;
      else if (op === "end") depth--;
    }
  }
  return loop;
}

/** Whether the assignment at `at` is that of `x = x + constant` or `x = x - constant`. */
function endsStep(code: Instruction[], at: number): boolean {
  const adds = code[at - 1].op === "i32.add" || code[at - 1].op === "i32.sub";
  const source = code[at - 3];
  return adds && code[at - 2].op === "i32.const" && source.op === "local.get" && source.arg === code[at].arg;
}
