import type { Price } from "../model.js";
import type { Value } from "./value.js";

// Most instructions cost nothing, and share this: pricing is part of every start-up.
const FREE: Price = { cycles: 0, taken: 0, perBit: 0 };

/** The prices of one function so far. A later instruction may take back the price of one that it absorbs. */
export class Ledger {
  readonly prices: Price[];
  /** The sum of what has been charged, which measures time within straight-line code. */
  clock = 0;

  constructor(length: number) {
    this.prices = new Array(length).fill(FREE);
  }

  /** The price of an instruction, to be changed. */
  open(at: number): Price {
    if (this.prices[at] === FREE) this.prices[at] = { cycles: 0, taken: 0, perBit: 0 };
    return this.prices[at];
  }

  charge(at: number, cycles: number): void {
    if (cycles === 0) return;
    this.open(at).cycles += cycles;
    this.clock += cycles;
  }

  waive(at: number): void {
    this.charge(at, -this.prices[at].cycles);
  }

  /** Charges what is left of a load's delay, less the cycles that a compiler is likely to fill with other work. */
  stall(at: number, { delay, issued }: Value, filled: number): void {
    if (delay > 0) this.charge(at, Math.max(0, delay - filled - Math.max(0, this.clock - issued)));
  }
}
