// A first pass over a function: what it calls, which of its `if`s are conditions, and what each loop changes.
import type { Instruction } from "../../../wasm/code.js";
import type { Kind } from "../../../wasm/opcodes.js";
import type { LoopCounter } from "./operand.js";

/** In instructions. A longer loop has no registers to spare. The limit also keeps this pass linear. */
const SHORT_LOOP = 300;
/** Among callees, a call through the table. */
export const INDIRECT = -1;
const CONTROL = new Set<Kind>(["block", "end", "jump", "call", "trap"]);

export interface ShortLoop {
  /** The index of its `loop` instruction. */
  start: number;
  /** The locals that it assigns, each with its counter if it is one. */
  locals: Map<number, LoopCounter | null>;
  /** The globals that it assigns. */
  globals: number[];
  /** The functions that it calls and that return. */
  callees: number[];
}

export interface Outline {
  /** The function that each call names. */
  called: number[];
  /** The same, less the calls on the way to a trap, for which nothing need be saved. */
  callees: number[];
  /** Each short loop goes by the index of its `loop` instruction. */
  loops: Map<number, ShortLoop>;
  /** The starts of the `if`s whose value is only a condition: `&&` and `||`. */
  conditions: Set<number>;
}

/** Where a block starts and ends among the function's events (assignments, labels, jumps and calls) and callees. */
interface BlockExtent {
  firstEvent: number;
  lastEvent: number;
  firstCallee: number;
  lastCallee: number;
  hasElse: boolean;
}

// The work is split between small loops because V8 optimises those quickly, and this runs at every start-up.
export function outline(code: Instruction[]): Outline {
  const events = readEvents(code);
  const found: Outline = { called: [], callees: [], loops: new Map(), conditions: new Set() };
  for (const span of readSpans(code, events, found)) {
    const start = events[span.firstEvent];
    const end = events[span.lastEvent];
    if (span.hasElse) {
      if (isTest(code, end + 1)) found.conditions.add(start);
    } else if (end - start < SHORT_LOOP) {
      const loop = readLoop(code, start, events.slice(span.firstEvent + 1, span.lastEvent));
      loop.callees = found.callees.slice(span.firstCallee, span.lastCallee);
      found.loops.set(start, loop);
    }
  }
  return found;
}

/** The index of each assignment, label, jump and call. */
function readEvents(code: Instruction[]): number[] {
  const events: number[] = [];
  for (let at = 0, { length } = code; at < length; at++) {
    const { kind, pops } = code[at].opcode;
    if (kind === "local" || kind === "global" ? pops > 0 : CONTROL.has(kind)) events.push(at);
  }
  return events;
}

/** Notes the calls, and returns the loops and the `if`s that have an `else`. */
function readSpans(code: Instruction[], events: number[], { called, callees }: Outline): BlockExtent[] {
  const spans: BlockExtent[] = [];
  const open: BlockExtent[] = [];
  let calleesAtJump = 0;
  // The last event is the function's own `end`.
  for (let event = 0; event < events.length - 1; event++) {
    const { op, opcode, arg } = code[events[event]];
    if (!CONTROL.has(opcode.kind)) continue;
    if (op === "call") {
      called.push(arg);
      callees.push(arg);
    } else if (op === "call_indirect") callees.push(INDIRECT);
    else if (op === "unreachable") callees.length = calleesAtJump;
    else calleesAtJump = callees.length;

    if (opcode.kind === "block") {
      const span = {
        firstEvent: event,
        lastEvent: 0,
        firstCallee: calleesAtJump,
        lastCallee: 0,
        hasElse: false,
      };
      open.push(span);
      if (op === "loop") spans.push(span);
    } else if (op === "else") {
      open[open.length - 1].hasElse = true;
      spans.push(open[open.length - 1]);
    } else if (op === "end") {
      const span = open.pop() as BlockExtent;
      span.lastEvent = event;
      span.lastCallee = calleesAtJump;
    }
  }
  return spans;
}

function isTest(code: Instruction[], at: number): boolean {
  const { op } = code[code[at].op === "i32.eqz" ? at + 1 : at];
  return op === "if" || op === "br_if" || op === "select";
}

function readLoop(code: Instruction[], start: number, events: number[]): ShortLoop {
  const loop: ShortLoop = { start, locals: new Map(), globals: [], callees: [] };
  // A counter changes just before the jump back to the loop's start. Reading backwards meets that jump first.
  let endsTurn = false;
  let depth = 0;
  for (let i = events.length - 1; i >= 0; i--) {
    const at = events[i];
    const { op, opcode, arg } = code[at];
    if (opcode.kind === "local") {
      const counts = endsTurn && !loop.locals.has(arg) && endsStep(code, at);
      loop.locals.set(arg, counts ? { step: at - 1, indexes: false, isNeeded: false } : null);
    } else if (opcode.kind === "global") loop.globals.push(arg);
    else if (opcode.kind !== "call" && opcode.kind !== "trap") {
      endsTurn = (op === "br" || op === "br_if") && arg === depth;
      if (op === "end") depth++;
      else if (opcode.kind === "block") depth--;
    }
  }
  return loop;
}

/** Whether the assignment at `at` is that of `x = x + constant` or `x = x - constant`. */
function endsStep(code: Instruction[], at: number): boolean {
  const adds = code[at - 1].op === "i32.add" || code[at - 1].op === "i32.sub";
  if (!adds || code[at - 2].op !== "i32.const") return false;
  return code[at - 3].op === "local.get" && code[at - 3].arg === code[at].arg;
}
