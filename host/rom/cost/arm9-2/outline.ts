// A first pass over a function: what it calls, which of its `if`s are conditions, and what each loop changes.
import type { Instruction } from "../../module.js";
import { describe, Kind, OPERATIONS, type Operation } from "./operations.js";

/** In instructions. A longer loop has no registers to spare. The limit also keeps this pass linear. */
const SHORT_LOOP = 300;
/** Among callees, a call through the table. */
export const INDIRECT = -1;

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
  /** The locals that it assigns, each with its counter if it is one. */
  locals: Map<number, Counter | null>;
  /** The globals that it assigns. */
  globals: number[];
  /** The functions that it calls and that return. */
  callees: number[];
}

export interface Outline {
  /** One for each instruction. */
  operations: Operation[];
  /** The function that each call names. */
  called: number[];
  /** The same, less the calls on the way to a trap, for which nothing need be saved. */
  callees: number[];
  /** By their starts. */
  loops: Map<number, ShortLoop>;
  /** The starts of the `if`s whose value is only a condition: `&&` and `||`. */
  conditions: Set<number>;
}

export function outline(code: Instruction[]): Outline {
  const operations: Operation[] = new Array(code.length);
  const called: number[] = [];
  const callees: number[] = [];
  const loops = new Map<number, ShortLoop>();
  const conditions = new Set<number>();
  /** Assignments to locals and globals, and jumps and labels, in order. */
  const events: number[] = [];
  const open: { start: number; events: number; callees: number; hasElse: boolean }[] = [];
  let calleesAtJump = 0;
  for (let at = 0, { length } = code; at < length; at++) {
    const { op } = code[at];
    const operation = OPERATIONS.get(op) ?? describe(op);
    operations[at] = operation;
    switch (operation.kind) {
      case Kind.Set:
      case Kind.Tee:
      case Kind.SetGlobal:
        events.push(at);
        continue;
      case Kind.Call:
        called.push(code[at].arg);
        callees.push(code[at].arg);
        continue;
      case Kind.CallIndirect:
        callees.push(INDIRECT);
        continue;
      case Kind.Block:
      case Kind.Loop:
      case Kind.If:
        open.push({ start: at, events: events.length + 1, callees: callees.length, hasElse: false });
        break;
      case Kind.Else:
        open[open.length - 1].hasElse = true;
        break;
      case Kind.End: {
        const block = open.pop();
        if (!block) continue;
        const { start } = block;
        if (block.hasElse && isTest(code, at + 1)) conditions.add(start);
        if (operations[start].kind === Kind.Loop && at - start < SHORT_LOOP) {
          const loop = readLoop(code, operations, start, events.slice(block.events));
          loop.callees = callees.slice(block.callees);
          loops.set(start, loop);
        }
        break;
      }
      case Kind.Unreachable:
        callees.length = calleesAtJump;
        continue;
      case Kind.Branch:
      case Kind.BranchIf:
      case Kind.BranchTable:
      case Kind.Return:
        break;
      default:
        continue;
    }
    events.push(at);
    calleesAtJump = callees.length;
  }
  return { operations, called, callees, loops, conditions };
}

function isTest(code: Instruction[], at: number): boolean {
  const { op } = code[code[at].op === "i32.eqz" ? at + 1 : at];
  return op === "if" || op === "br_if" || op === "select";
}

function readLoop(code: Instruction[], operations: Operation[], start: number, events: number[]): ShortLoop {
  const loop: ShortLoop = { start, locals: new Map(), globals: [], callees: [] };
  // Backwards, so that it is known on reaching a step whether the next jump ends the turn.
  let endsTurn = false;
  let depth = 0;
  for (let i = events.length - 1; i >= 0; i--) {
    const at = events[i];
    const { kind } = operations[at];
    const { arg } = code[at];
    if (kind === Kind.Set || kind === Kind.Tee) {
      const counts = endsTurn && !loop.locals.has(arg) && endsStep(code, at);
      loop.locals.set(arg, counts ? { step: at - 1, indexes: false, isNeeded: false } : null);
    } else if (kind === Kind.SetGlobal) loop.globals.push(arg);
    else {
      endsTurn = (kind === Kind.Branch || kind === Kind.BranchIf) && arg === depth;
      if (kind === Kind.End) depth++;
      else if (kind === Kind.Block || kind === Kind.Loop || kind === Kind.If) depth--;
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
