// One cache of the ARM920T. It knows which lines it holds, but not their bytes.
import { CACHE_SETS, CACHE_WAYS, LINE_BYTES, LINE_SHIFT } from "../../rom/cost/memory-system.js";
import { type Replacement, Victims } from "../../rom/cost/replacement.js";

const PRESENT = 1;
/** Each half of a line is written back only if it has changed. */
export const DIRTY_LOW = 2;
const DIRTY_HIGH = DIRTY_LOW << 1;
const HALF_LINE_BYTES = LINE_BYTES / 2;
const HALF_LINE_WORDS = HALF_LINE_BYTES / 4;
const NO_LINE = -1;

export class Cache {
  misses = 0;
  /** The line in each way of each set. */
  private readonly lines = new Int32Array(CACHE_SETS * CACHE_WAYS).fill(NO_LINE);
  private victims = new Victims("round-robin");

  /** `states` has a byte for each line of the address space, so that a hit needs no search. */
  constructor(private readonly states: Uint8Array) {}

  /** Firmware makes this choice once, before it turns the cache on. */
  choose(replacement: Replacement): void {
    this.victims = new Victims(replacement);
  }

  has(address: number): boolean {
    return this.states[address >>> LINE_SHIFT] > 0;
  }

  /** The line must be present. */
  markDirty(address: number): void {
    this.states[address >>> LINE_SHIFT] |= address & HALF_LINE_BYTES ? DIRTY_HIGH : DIRTY_LOW;
  }

  /** Brings in a line, and returns how many words of the line that it replaces must be written back. */
  fill(address: number): number {
    const line = address >>> LINE_SHIFT;
    const slot = this.victims.slotFor(line);
    const victim = this.lines[slot];
    let dirtyWords = 0;
    if (victim !== NO_LINE) {
      if (this.states[victim] & DIRTY_LOW) dirtyWords += HALF_LINE_WORDS;
      if (this.states[victim] & DIRTY_HIGH) dirtyWords += HALF_LINE_WORDS;
      this.states[victim] = 0;
    }
    this.lines[slot] = line;
    this.states[line] = PRESENT;
    this.misses++;
    return dirtyWords;
  }

  /** Empties the cache as a reset does: nothing is written back. */
  empty(): void {
    this.states.fill(0);
    this.lines.fill(NO_LINE);
    this.victims.reset();
  }
}
