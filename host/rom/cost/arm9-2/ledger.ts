import type { Price } from "../model.js";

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
    const price = this.prices[at];
    if (price === FREE) this.prices[at] = { cycles, taken: 0, perBit: 0 };
    else price.cycles += cycles;
    this.clock += cycles;
  }

  waive(at: number): void {
    const price = this.prices[at];
    this.clock -= price.cycles;
    price.cycles = 0;
  }
}
