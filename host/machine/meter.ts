// The host's side of the meter. It is read as two halves, since a BigInt would cost more than most imports.
import {
  CYCLE_SHIFT,
  METER_ADDRESS,
  ONE_CYCLE,
  STACK_BITS,
  STACK_OVERFLOW,
} from "../rom/instrument/host-memory.js";

const HIGH_HALF = 2 ** (32 - CYCLE_SHIFT);

/** The cycles left, by the copy of the meter that lies at `address`. */
export function cyclesLeftAt(view: DataView, address: number): number {
  return view.getInt32(address + 4, true) * HIGH_HALF + (view.getInt32(address, true) >>> CYCLE_SHIFT);
}

export class Meter {
  /** What the stack bits hold when no function is active. */
  readonly emptyStack: number;

  constructor(
    private readonly view: DataView,
    /** The cycles that one entry may take. */
    readonly allowance: number,
    stackBytes: number,
  ) {
    this.emptyStack = STACK_OVERFLOW - 1 - stackBytes;
  }

  begin(): void {
    this.write(this.allowance, this.emptyStack);
  }

  charge(cycles: number): void {
    this.write(this.left - cycles, this.low & STACK_BITS);
  }

  /** Cycles before the watchdog; below 0 once it is due. */
  get left(): number {
    return cyclesLeftAt(this.view, METER_ADDRESS);
  }

  /** The cycles that have been spent since `begin`. */
  get spent(): number {
    return this.allowance - this.left;
  }

  get stackOverflowed(): boolean {
    return (this.low & STACK_OVERFLOW) !== 0;
  }

  private get low(): number {
    return this.view.getInt32(METER_ADDRESS, true);
  }

  private write(left: number, stackBits: number): void {
    const high = Math.floor(left / HIGH_HALF);
    this.view.setUint32(METER_ADDRESS, (left - high * HIGH_HALF) * ONE_CYCLE + stackBits, true);
    this.view.setInt32(METER_ADDRESS + 4, high, true);
  }
}
