// C and Rust keep a second stack in the ROM's memory, for arrays and whatever else needs an address. LLVM points to
// it with the global `__stack_pointer`, and a function makes its frame by subtracting from that. A small function
// that calls no other never writes the result back, so the subtractions must be found, and not only the writes.
import { RAM_START } from "../base/layout.js";
import type { Dwarf } from "../dwarf/dwarf.js";
import { staticVariables } from "../dwarf/statics.js";
import type { Instruction } from "../wasm/code.js";
import type { MemoryStack, Module, RomFunction } from "./module.js";

const STACK_POINTER = "__stack_pointer";
const ALIGNMENT = 16;

/** What is known of an operand or a local. */
type Value =
  | { kind: "constant"; value: number }
  /** At most `depth` bytes below where the stack pointer was when it was read, inside `loops` loops. */
  | { kind: "stack"; depth: number; loops: number; fromLocal?: number }
  /** The frame's address plus its size. */
  | { kind: "frameEnd" }
  /** Worked out from the stack pointer in some other way. */
  | { kind: "derived" }
  /** Worked out at run time, and rounded to the stack's alignment. */
  | { kind: "size" }
  | undefined;

/** A ROM whose names were stripped has one only if every use of its first global is as LLVM writes them. */
export function findMemoryStack(
  module: Module,
  globalNames: Map<number, string>,
  dwarf: Dwarf | null,
): MemoryStack | null {
  const named = [...globalNames].find(([, name]) => name === STACK_POINTER)?.[0];
  const isGuess = named === undefined;
  if (isGuess && globalNames.has(0)) return null;
  const global = named ?? 0;
  const { type, mutable, initial = 0n } = module.globals[global] ?? {};
  const top = Number(initial);
  if (type !== "i32" || !mutable) return null;
  if (isGuess && (top <= 0 || top > module.memoryBytes || top % ALIGNMENT !== 0)) return null;
  const users = module.functions
    .filter(({ code }) => code.some(({ opcode, arg }) => arg === global && opcode.kind === "global"))
    .map((fn) => new FrameFinder(global, fn));
  if (isGuess && (users.length === 0 || !users.every((user) => user.isAsLlvmWrites))) return null;
  return {
    global,
    top,
    floor: floorOf(module, top, dwarf),
    frames: new Map(users.map(({ fn, bytes }) => [fn, bytes])),
    marks: new Set(users.flatMap(({ marks }) => marks)),
  };
}

/** A file leaves out data that starts as zeros, so only the linker's symbols or DWARF tell where all of it ends. */
function floorOf(
  { exportedValues, data, memoryBytes }: Module,
  top: number,
  dwarf: Dwarf | null,
): number | null {
  const stated = ["__stack_low", "__data_end"].flatMap((name) => exportedValues.get(name) ?? []);
  const variables =
    stated.length === 0 ? dwarf?.read((units) => staticVariables(units, memoryBytes)).result : [];
  const parts = variables?.flatMap(({ parts }) => parts) ?? [];
  const ends = [
    ...stated,
    ...parts.map(({ address, bytes }) => address + bytes),
    ...data.map(({ offset, bytes }) => offset + bytes.length),
  ];
  const floor = ends.reduce((highest, end) => (end < top ? Math.max(highest, end) : highest), 0);
  // With no data below it, a stack in RAM runs into the LCD.
  return floor || (top > RAM_START ? RAM_START : null);
}

function isFromStack(value: Value): boolean {
  return value?.kind === "stack" || value?.kind === "derived";
}

/** Follows the stack pointer's value through one function, in the order in which its code is written. */
class FrameFinder {
  bytes = 0;
  readonly marks: Instruction[] = [];
  private readonly operands: Value[] = [];
  private readonly locals = new Map<number, Value>();
  /** The instructions that opened the blocks around the present one. */
  private readonly open: string[] = [];
  private keepsFrame = false;
  private lowers = false;
  private restores = false;

  constructor(
    private readonly global: number,
    readonly fn: RomFunction,
  ) {
    for (let at = 0; at < fn.code.length; at++) this.step(at);
  }

  /** It keeps an aligned frame's address in a local, and gives back what it took unless it never returns. */
  get isAsLlvmWrites(): boolean {
    const ending = this.fn.code.findLast(({ op }) => op !== "end")?.op;
    const isBalanced = !this.lowers || this.restores || ending === "unreachable" || ending === "br";
    return this.keepsFrame && isBalanced && (this.bytes % ALIGNMENT === 0 || !Number.isFinite(this.bytes));
  }

  private get loops(): number {
    return this.open.filter((op) => op === "loop").length;
  }

  private step(at: number): void {
    const { operands } = this;
    const instruction = this.fn.code[at];
    const { op, arg } = instruction;
    if (op === "i32.const") operands.push({ kind: "constant", value: arg });
    else if (op === "local.get") {
      const value = this.locals.get(arg);
      operands.push(value?.kind === "stack" ? { ...value, fromLocal: arg } : value);
    } else if (op === "local.set" || op === "local.tee") {
      const value = op === "local.set" ? operands.pop() : operands.at(-1);
      this.locals.set(arg, value);
      this.keepsFrame ||= value?.kind === "stack" && value.depth > 0;
    } else if (op === "global.get")
      operands.push(arg === this.global ? { kind: "stack", depth: 0, loops: this.loops } : undefined);
    else if (op === "global.set" && arg === this.global) {
      const value = operands.pop();
      // A value from anywhere else moves the pointer to another stack, as a switch between coroutines does.
      if (value?.kind === "derived") this.marks.push(instruction);
      if (value?.kind === "stack" && value.depth > 0) this.lowers = true;
      else if (value?.kind === "stack" || value?.kind === "frameEnd") this.restores = true;
      else this.bytes = Number.POSITIVE_INFINITY;
    } else if (/^i32\.(add|sub|and|shl)$/.test(op)) {
      const [right, left] = [operands.pop(), operands.pop()];
      const derived: Value = isFromStack(left) || isFromStack(right) ? { kind: "derived" } : undefined;
      operands.push(this.arithmetic(op, left, right, at) ?? derived);
    } else this.other(instruction);
  }

  private arithmetic(op: string, left: Value, right: Value, at: number): Value {
    const constant = right?.kind === "constant" ? right.value : null;
    const isMask = op === "i32.and" && constant !== null && constant <= -ALIGNMENT;
    if (left?.kind === "derived") return undefined;
    if (left?.kind !== "stack") {
      return isMask || (op === "i32.shl" && 2 ** (constant ?? 0) >= ALIGNMENT) ? { kind: "size" } : undefined;
    }
    const grow = (bytes: number): Value => {
      // An `alloca` in a loop takes more at each turn.
      this.bytes += this.loops > left.loops ? Number.POSITIVE_INFINITY : bytes;
      this.marks.push(this.fn.code[at + 1]);
      return { kind: "stack", depth: left.depth + bytes, loops: left.loops };
    };
    if (op === "i32.sub" && right?.kind === "size") return grow(Number.POSITIVE_INFINITY);
    // A frame that needs more than the usual alignment is rounded down.
    if (isMask) return grow(-constant - ALIGNMENT);
    if (constant === null || (op !== "i32.add" && op !== "i32.sub")) return undefined;
    const lowered = op === "i32.sub" ? constant : -constant;
    if (lowered > 0 && left.depth === 0) return grow(lowered);
    // An `alloca` below the frame lowers the local that stands for the stack pointer.
    if (lowered > 0 && lowered % ALIGNMENT === 0 && this.isKeptIn(left.fromLocal, at)) return grow(lowered);
    // Any other sum is the address of a variable, unless it is the end of the frame.
    return left.depth + lowered === 0 ? { kind: "frameEnd" } : undefined;
  }

  /** Whether the result of the instruction at `at` is assigned to this local straight away. */
  private isKeptIn(local: number | undefined, at: number): boolean {
    const [first, second] = this.fn.code.slice(at + 1, at + 3);
    const assignments = first.op === "local.tee" ? [first, second] : [first];
    return assignments.some(({ op, arg }) => (op === "local.set" || op === "local.tee") && arg === local);
  }

  /** Nothing is known of an instruction's results, nor of any operand where paths of control part or join. */
  private other({ op, opcode: { kind, pops, pushes }, signature }: Instruction): void {
    const { operands } = this;
    if (kind === "block") this.open.push(op);
    if (op === "end") this.open.pop();
    if (kind === "block" || kind === "end" || kind === "jump" || op === "call_indirect") operands.length = 0;
    else {
      operands.length = Math.max(0, operands.length - (signature?.params.length ?? pops));
      operands.push(...Array(signature?.results.length ?? pushes).fill(undefined));
    }
  }
}
