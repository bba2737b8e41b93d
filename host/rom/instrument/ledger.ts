// Counts cycles with as little code as it can.
//
// Prices are added up while the code is written, as `pending`: the true meter is the local minus that.
// Code is needed only where paths meet. A label adopts the debt of the first path to reach it, and each
// other path pays the difference, so a loop mostly costs one subtraction a turn.
import type { Instruction } from "../module.js";
import type { Assembler } from "./assembler.js";
import { CYCLE_SHIFT, METER_ADDRESS, ONE_CYCLE, STACK_OVERFLOW } from "./backstage.js";
import type { Sites } from "./sites.js";

const SPENT_OR_OVERFLOWED = BigInt.asIntN(64, (1n << 63n) | BigInt(STACK_OVERFLOW));

/** What is known at a point in the code. */
export interface Balance {
  pending: number;
  /** Whether the meter in memory equals the local. */
  published: boolean;
}

/** A place where paths meet; `pending` is null until one has reached it. */
export interface Meeting {
  pending: number | null;
  published: boolean;
}

export class Ledger implements Balance {
  pending = 0;
  published = false;

  constructor(
    private readonly out: Assembler,
    private readonly sites: Sites,
    /** The index of the local that holds the meter. */
    readonly meter: number,
  ) {}

  /** Changes the local so that `pending` becomes the given amount. */
  settle(pending: number): void {
    if (pending === this.pending) return;
    this.push(pending);
    this.take(pending);
  }

  /** Puts the meter on the operand stack, less all but `pending` cycles of the debt. */
  push(pending = 0): void {
    this.out.code`local.get ${this.meter}`;
    if (pending !== this.pending) this.out.code`i64.const ${(this.pending - pending) * ONE_CYCLE} i64.sub`;
  }

  /** Takes the meter from the operand stack. */
  take(pending = 0): void {
    this.out.code`local.set ${this.meter}`;
    this.resume({ pending, published: false });
  }

  /** Charges the cycles that `pushCycles` computes at run time, as an i64. */
  chargeComputed(pushCycles: () => void): void {
    this.out.code`local.get ${this.meter}`;
    pushCycles();
    this.out.code`i64.const ${CYCLE_SHIFT} i64.shl i64.sub`;
    this.take(this.pending);
  }

  /** Prepares a jump to `meeting` that costs `extra` cycles if it is made. */
  leadTo(meeting: Meeting, extra = 0): void {
    meeting.pending ??= this.pending + extra;
    this.settle(meeting.pending - extra);
    meeting.published &&= this.published;
  }

  resume({ pending, published }: Balance): void {
    this.pending = pending;
    this.published = published;
  }

  /** A trap loses the locals. The meter in memory, less the site's debt, then gives the exact count. */
  mayTrap(instruction: Instruction | null): void {
    if (!this.published) this.publish();
    this.published = true;
    this.sites.add(this.out.length, instruction, this.pending);
  }

  checkWatchdog(instruction: Instruction | null): void {
    this.out.code`local.get ${this.meter} i64.const ${this.pending * ONE_CYCLE} i64.lt_s`;
    this.stopIfTrue(instruction);
  }

  /** Takes a function's frame and entry price, and tests the stack and the watchdog at once. */
  enter(frameBytes: number, cycles: number, first: Instruction): void {
    this.out.code`
      local.get ${this.meter} i64.const ${frameBytes - cycles * ONE_CYCLE} i64.add local.tee ${this.meter}
      i64.const ${SPENT_OR_OVERFLOWED} i64.and i64.const 0 i64.ne`;
    this.stopIfTrue(first);
  }

  /** Puts the meter on the operand stack, with the debt paid and the frame given back. */
  pushLeaving(frameBytes: number): void {
    this.out.code`local.get ${this.meter} i64.const ${this.pending * ONE_CYCLE + frameBytes} i64.sub`;
  }

  /** The host reads the reason from the meter. */
  private stopIfTrue(instruction: Instruction | null): void {
    this.out.code`if`;
    this.publish();
    this.sites.add(this.out.length, instruction, this.pending);
    this.out.code`unreachable end`;
  }

  private publish(): void {
    this.out.code`i32.const 0 local.get ${this.meter} i64.store ${METER_ADDRESS}`;
  }
}
