// Prices blocks and branches. Every branch back to a loop costs at least 2.
import type { Instruction } from "../../module.js";
import type { Ledger } from "./ledger.js";
import { FILLED, type Operands } from "./operands.js";
import type { Outline, ShortLoop } from "./outline.js";
import { newValue } from "./value.js";

const BRANCH_BACK = 3;
/** A compiler lays out the code so that some forward branches vanish. */
const BRANCH_FORWARD = 2;
const TAKEN = 2;
const JUMP_TABLE = 7;
/** An `if` whose arms cost no more than this together runs as conditional instructions. */
const CONDITIONAL_CYCLES = 5;
const EXITS = new Set(["br", "return", "unreachable"]);

interface Loop {
  short: ShortLoop | undefined;
  firstTest: number | null;
  /** Whether a `br` leads back to its start. */
  jumpsBack: boolean;
}

interface Block {
  start: number;
  /** The index of its `else`. */
  middle: number | null;
  /** The ledger's clock at the start of each arm, and at the end. */
  clocks: number[];
  /** The innermost loop, which may be this block. */
  loop: Loop | null;
}

export class Flow {
  private readonly open: Block[] = [];
  /** The last instruction that is sure to be a branch in ARM code. */
  private lastJump = -1;

  constructor(
    private readonly code: Instruction[],
    private readonly outline: Outline,
    private readonly ledger: Ledger,
    private readonly operands: Operands,
  ) {}

  /** `block`, `loop` and `if`. */
  begin(at: number): void {
    const { op } = this.code[at];
    if (op === "if") this.test(at);
    this.operands.takeAll(at);
    let { loop } = this;
    if (op === "loop") {
      loop = { short: this.outline.loops.get(at), firstTest: null, jumpsBack: false };
      this.operands.forget(loop.short);
      this.lastJump = at;
    }
    this.open.push({ start: at, middle: null, clocks: [this.ledger.clock], loop });
  }

  /** `else` and `end`. */
  endArm(at: number): void {
    const { code, operands } = this;
    const block = this.open.at(-1);
    if (block && code[at].op === "else") block.middle = at;
    const decides = block !== undefined && this.feedsBranch(block);
    if (decides && !operands.isEmpty) operands.test(at);
    operands.takeAll(at);
    if (!block) return;
    block.clocks.push(this.ledger.clock);
    if (code[at].op === "end") {
      this.open.pop();
      if (decides) operands.push(newValue(at, "flag"));
      if (code[block.start].op === "if") this.endIf(block, at, decides);
      if (code[block.start].op === "loop" && block.loop) this.endLoop(block.loop);
    }
    operands.forget(this.loop?.short);
  }

  /** `br`, `br_if`, `br_table` and `return`. */
  branch(at: number): void {
    const { op, arg } = this.code[at];
    this.lastJump = at;
    if (op === "br_if") this.test(at);
    else if (op === "br_table") {
      this.operands.take(at, FILLED.arithmetic);
      this.ledger.charge(at, JUMP_TABLE);
    } else {
      const target = op === "br" ? this.open[this.open.length - 1 - arg] : undefined;
      const loop = target && this.code[target.start].op === "loop" ? target.loop : null;
      if (loop) loop.jumpsBack = true;
      this.operands.takeAll(at);
      this.ledger.charge(at, loop ? BRANCH_BACK : BRANCH_FORWARD);
    }
  }

  /** Calls and bulk memory, which rule out conditional execution. */
  leave(at: number): void {
    this.lastJump = at;
  }

  private get loop(): Loop | null {
    return this.open.at(-1)?.loop ?? null;
  }

  private test(at: number): void {
    this.operands.test(at);
    this.ledger.charge(at, 1);
    this.ledger.open(at).taken = TAKEN;
    if (this.loop) this.loop.firstTest ??= at;
  }

  /** Whether this `if` is a `&&` or `||` in a condition, whose arms can branch straight to the outcome. */
  private feedsBranch({ start, middle }: Block): boolean {
    const { code } = this;
    if (middle === null) return false;
    const end = this.outline.ends[start];
    const next = code[code[end + 1].op === "i32.eqz" ? end + 2 : end + 1].op;
    return next === "if" || next === "br_if";
  }

  private endIf({ start, middle, clocks }: Block, end: number, decides: boolean): void {
    const { ledger } = this;
    const price = ledger.open(start);
    const [before, between, after = between] = clocks;
    if (decides) price.taken = 1;
    // Its first arm is the way out, and pays for the branch.
    else if (EXITS.has(this.code[(middle ?? end) - 1].op)) price.taken = 0;
    else if (this.lastJump < start && after - before <= CONDITIONAL_CYCLES) {
      // There is no branch, and the arm that is skipped still goes through the pipeline.
      ledger.charge(start, -1);
      price.taken = Math.max(0, between - before);
      if (middle !== null) ledger.charge(middle, Math.max(0, after - between));
      return;
    } else if (middle !== null) ledger.charge(middle, BRANCH_FORWARD);
    this.lastJump = end;
  }

  private endLoop({ short, firstTest, jumpsBack }: Loop): void {
    const { ledger } = this;
    // The test moves to the bottom, where its branch is the one that goes back.
    if (jumpsBack && firstTest !== null && ledger.prices[firstTest].cycles > 0) ledger.charge(firstTest, -1);
    // A counter that only makes addresses gives way to its pointers.
    for (const { step, indexes, isNeeded } of short?.counters.values() ?? []) {
      if (indexes && !isNeeded) ledger.waive(step);
    }
  }
}
