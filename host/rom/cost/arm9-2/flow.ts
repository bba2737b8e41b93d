// Prices blocks and branches. Every branch back to a loop costs at least 2.
import type { Instruction } from "../../../wasm/code.js";
import type { Calls } from "./calls.js";
import { HiddenDelay, type OperandStack } from "./operand-stack.js";
import type { Outline, ShortLoop } from "./outline.js";
import type { PriceList } from "./price-list.js";
import type { Registers } from "./registers.js";

const BRANCH_BACK = 3;
/** A compiler lays out the code so that some forward branches vanish. */
const BRANCH_FORWARD = 2;
const TAKEN = 2;
const JUMP_TABLE = 7;
/** An `if` whose arms cost no more than this together runs as conditional instructions. */
const CONDITIONAL_CYCLES = 5;
/** The same for the second half of `&&` or `||`. */
const CONDITIONAL_TEST_CYCLES = 2;
/** Getting into a loop, and again for each counter that needs a pointer. */
const SET_UP = 1;

interface Loop {
  short: ShortLoop | undefined;
  holdsGlobals: boolean;
  firstTest: number | null;
  /** Whether a `br` leads back to its start. */
  jumpsBack: boolean;
}

interface ControlBlock {
  op: string;
  start: number;
  /** The index of its `else`. */
  middle: number | null;
  /** The price list's clock at its start and at its `else`. */
  before: number;
  between: number;
  /** The innermost loop, which may be this block. */
  loop: Loop | null;
}

export class Flow {
  private readonly open: ControlBlock[] = [];
  private loop: Loop | null = null;
  /** The last instruction that is sure to be a branch in ARM code. */
  private lastJump = -1;

  constructor(
    private readonly code: Instruction[],
    private readonly outline: Outline,
    private readonly calls: Calls,
    private readonly prices: PriceList,
    private readonly registers: Registers,
    private readonly operands: OperandStack,
  ) {}

  /** `block`, `loop` and `if`. */
  begin(at: number, op: string): void {
    const { operands } = this;
    if (op === "if") this.test(at);
    operands.takeAll(at);
    if (op === "loop") {
      const short = this.outline.loops.get(at);
      operands.holdsGlobals = short !== undefined && !this.calls.remain(short.callees);
      this.loop = { short, holdsGlobals: operands.holdsGlobals, firstTest: null, jumpsBack: false };
      this.registers.openLoop(at, short);
      this.lastJump = at;
      this.prices.open(at).cycles += SET_UP;
    } else this.registers.openArm();
    const { clock } = this.prices;
    this.open.push({ op, start: at, middle: null, before: clock, between: clock, loop: this.loop });
  }

  /** `else` and `end`. */
  endArm(at: number, op: string): void {
    const { open, operands } = this;
    const block = open.at(-1);
    const decides = block !== undefined && this.outline.conditions.has(block.start);
    if (decides && operands.stack.length > 0) operands.test(at);
    operands.takeAll(at);
    if (!block) return;
    this.registers.closeArm(block.op === "if" && this.exitsBefore(at));
    // Paths that left by a branch rejoin here, and what they had in registers is not known.
    if (block.op !== "if") this.registers.forget(at);
    if (op === "else") {
      block.middle = at;
      block.between = this.prices.clock;
      this.registers.openArm();
      return;
    }
    open.pop();
    if (decides) operands.pushNew(at, "flag");
    if (block.op === "if") this.endIf(block, at, decides);
    else if (block.op === "loop") this.endLoop(block.loop as Loop);
  }

  /** `br` to a label that is `depth` blocks out; `return` is to the outermost. */
  branch(at: number, depth: number): void {
    const target = this.open[this.open.length - 1 - depth];
    const loop = target?.op === "loop" ? target.loop : null;
    if (loop) loop.jumpsBack = true;
    this.lastJump = at;
    this.operands.takeAll(at);
    this.prices.charge(at, loop ? BRANCH_BACK : BRANCH_FORWARD);
  }

  branchIf(at: number): void {
    this.lastJump = at;
    this.test(at);
  }

  branchTable(at: number): void {
    this.lastJump = at;
    this.operands.take(at, HiddenDelay.Arithmetic);
    this.prices.charge(at, JUMP_TABLE);
  }

  /** Calls and bulk accesses, which rule out conditional execution. */
  leave(at: number): void {
    this.lastJump = at;
  }

  private test(at: number): void {
    this.operands.test(at);
    this.prices.charge(at, 1);
    this.prices.code[at].taken = TAKEN;
    if (this.loop) this.loop.firstTest ??= at;
  }

  private exitsBefore(at: number): boolean {
    const { op } = this.code[at - 1];
    return op === "br" || op === "return" || op === "unreachable";
  }

  private endIf({ start, middle, before, between }: ControlBlock, end: number, decides: boolean): void {
    const { prices } = this;
    const price = prices.code[start];
    const isStraight = this.lastJump < start;
    const cycles = prices.clock - before;
    if (decides && !(isStraight && cycles <= CONDITIONAL_TEST_CYCLES)) price.taken = 1;
    // Its first arm is the way out, and pays for the branch.
    else if (this.exitsBefore(middle ?? end)) price.taken = 0;
    else if (isStraight && cycles <= CONDITIONAL_CYCLES) {
      // There is no branch, and the arm that is skipped still goes through the pipeline.
      const first = middle === null ? cycles : between - before;
      if (middle !== null) prices.charge(middle, Math.max(0, cycles - first));
      prices.charge(start, -1);
      price.taken = Math.max(0, first);
      return;
    } else if (middle !== null) prices.charge(middle, BRANCH_FORWARD);
    this.lastJump = end;
  }

  private endLoop({ short, firstTest, jumpsBack }: Loop): void {
    const { prices } = this;
    // The test moves to the bottom, where its branch is the one that goes back.
    if (jumpsBack && firstTest !== null && prices.code[firstTest].cycles > 0) prices.charge(firstTest, -1);
    // A counter that only makes addresses is replaced by pointers, so its own addition costs nothing.
    short?.locals.forEach((counter) => {
      if (!counter?.indexes) return;
      prices.open(short.start).cycles += SET_UP;
      if (!counter.isNeeded) prices.waive(counter.step);
    });
    this.loop = this.open.at(-1)?.loop ?? null;
    this.operands.holdsGlobals = this.loop?.holdsGlobals ?? false;
  }
}
