// Writes the code that counts cycles, and as little of it as it can.
//
// Most instructions get no code. Their prices are added up while the function is being written, as `pending`, so at
// any point the true meter is the meter's local less `pending`. Where paths of control join, they must agree on
// `pending`. The first path to reach the join sets the amount, and each later one subtracts its difference from the
// local before it jumps. A loop therefore mostly costs one subtraction a turn.

import type { Assembler } from "../../wasm/assembler.js";
import type { Instruction } from "../../wasm/code.js";
import { CYCLE_SHIFT, METER_ADDRESS, ONE_CYCLE, STACK_OVERFLOW } from "./host-memory.js";
import type { Locals } from "./locals.js";
import type { TrapSites } from "./sites.js";

const SPENT_OR_OVERFLOWED = BigInt.asIntN(64, (1n << 63n) | BigInt(STACK_OVERFLOW));

/** Why cycles were worked out at run time: for an instruction's own work, or as a wait for data or for code. */
export type Cause = "work" | "data" | "code";

/** What is known about the meter at a point in the code. */
export interface MeterState {
  /** Cycles that have been spent, and not yet subtracted from the local. */
  pending: number;
  /** Whether the copy of the meter in memory equals the local. */
  stored: boolean;
}

/** A place where paths join; `pending` is null until one has reached it. */
export interface JoinPoint {
  pending: number | null;
  stored: boolean;
}

export class MeterWriter implements MeterState {
  pending = 0;
  stored = false;

  constructor(
    private readonly out: Assembler,
    private readonly sites: TrapSites,
    private readonly locals: Locals,
    /** Lets the probes see a charge that was worked out at run time. */
    private readonly onComputed: (cause: Cause) => void,
  ) {}

  /** The index of the local that holds the meter. */
  get local(): number {
    return this.locals.meter;
  }

  /** Adjusts the local so that `pending` becomes the given amount. */
  setPending(pending: number): void {
    if (pending === this.pending) return;
    this.push(pending);
    this.pop(pending);
  }

  /** Puts the meter on the operand stack, with all but `pending` cycles subtracted. */
  push(pending = 0): void {
    this.out.code`local.get ${this.local}`;
    if (pending !== this.pending) this.out.code`i64.const ${(this.pending - pending) * ONE_CYCLE} i64.sub`;
  }

  /** Takes the meter from the operand stack. */
  pop(pending = 0): void {
    this.out.code`local.set ${this.local}`;
    this.resume({ pending, stored: false });
  }

  /** Charges the cycles that `pushCycles` computes at run time, as an i32. */
  chargeComputed(pushCycles: () => void, cause: Cause = "work"): void {
    this.out.code`local.get ${this.local}`;
    pushCycles();
    this.out
      .code`local.tee ${this.locals.computed} i64.extend_i32_u i64.const ${CYCLE_SHIFT} i64.shl i64.sub`;
    this.pop(this.pending);
    this.onComputed(cause);
  }

  /** Charges a wait for memory. What is known about the meter stays true, so this may stand in one arm of an `if`. */
  chargeWait(pushCycles: () => void, cause: Cause = "data"): void {
    const { stored } = this;
    this.chargeComputed(pushCycles, cause);
    if (stored) this.store();
    this.stored = stored;
  }

  /** Puts the low 32 bits of the cycles left on the operand stack. */
  pushCyclesLeft(): void {
    this.out
      .code`local.get ${this.local} i64.const ${CYCLE_SHIFT} i64.shr_s i32.wrap_i64 i32.const ${this.pending} i32.sub`;
  }

  /** Prepares a jump to `join` that costs `extra` cycles if it is made. */
  jumpTo(join: JoinPoint, extra = 0): void {
    join.pending ??= this.pending + extra;
    this.setPending(join.pending - extra);
    join.stored &&= this.stored;
  }

  resume({ pending, stored }: MeterState): void {
    this.pending = pending;
    this.stored = stored;
  }

  /** A trap loses the locals. The meter in memory, less what the site had pending, then gives the exact count. */
  mayTrap(instruction: Instruction | null): void {
    if (!this.stored) this.store();
    this.stored = true;
    this.sites.add(this.out.length, instruction, this.pending);
  }

  checkWatchdog(instruction: Instruction | null): void {
    this.out.code`local.get ${this.local} i64.const ${this.pending * ONE_CYCLE} i64.lt_s`;
    this.stopIfTrue(instruction);
  }

  /** Takes a function's frame and entry price, and tests the stack and the watchdog at once. */
  enter(frameBytes: number, cycles: number, first: Instruction): void {
    this.out.code`
      local.get ${this.local} i64.const ${frameBytes - cycles * ONE_CYCLE} i64.add local.tee ${this.local}
      i64.const ${SPENT_OR_OVERFLOWED} i64.and i64.const 0 i64.ne`;
    this.stopIfTrue(first);
  }

  /** Puts the meter on the operand stack, with nothing pending and the frame given back. */
  pushLeaving(frameBytes: number): void {
    this.out.code`local.get ${this.local} i64.const ${this.pending * ONE_CYCLE + frameBytes} i64.sub`;
  }

  /** The host reads the reason from the meter. */
  private stopIfTrue(instruction: Instruction | null): void {
    this.out.code`if`;
    this.store();
    this.sites.add(this.out.length, instruction, this.pending);
    this.out.code`unreachable end`;
  }

  private store(): void {
    this.out.code`i32.const 0 local.get ${this.local} i64.store ${METER_ADDRESS}`;
  }
}
