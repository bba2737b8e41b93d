// Which line of a set a cache replaces next. An ARM920T offers both policies, and starts with the random one.
// Under either, a line may be replaced while others of its set are still empty.
import { CACHE_SETS, CACHE_WAYS } from "./memory-system.js";

export type Replacement = "round-robin" | "random";

/** A set's state is a 32-bit number, whose top bits are the way to replace. */
const WAY_SHIFT = 32 - Math.log2(CACHE_WAYS);

/** Each policy steps the state to `state * multiplier + increment`, from `(set + 1) * seed`. */
const SEQUENCES: Record<Replacement, { seed: number; multiplier: number; increment: number }> = {
  "round-robin": { seed: 0, multiplier: 1, increment: 2 ** WAY_SHIFT },
  // The chip's own generator is not published. This is a linear congruential one, so that counts are repeatable.
  random: { seed: 0x9e3779b9, multiplier: 1_664_525, increment: 1_013_904_223 },
};

export class Victims {
  /** One for each set. They are all that a snapshot needs. */
  readonly states = new Int32Array(CACHE_SETS);
  private readonly sequence: (typeof SEQUENCES)[Replacement];

  constructor(replacement: Replacement) {
    this.sequence = SEQUENCES[replacement];
    this.reset();
  }

  reset(): void {
    for (let set = 0; set < CACHE_SETS; set++) this.states[set] = Math.imul(set + 1, this.sequence.seed);
  }

  /** The slot that this line goes into, among all the ways of all the sets. */
  slotFor(line: number): number {
    const set = line % CACHE_SETS;
    const state = this.states[set];
    this.states[set] = Math.imul(state, this.sequence.multiplier) + this.sequence.increment;
    return set * CACHE_WAYS + (state >>> WAY_SHIFT);
  }
}
