// The data cache and the write buffer of the arm920t models. Released: they never change.
//
// The cache is write-back, is filled on reads only, and does not track use, so a hit changes nothing but a dirty
// mark. The write buffer is reduced to one number: the time at which all that it holds will have reached memory.
// Times are readings of the meter in 32 bits, so they count down and wrap.
import type { Space } from "../../../devices/memory.js";
import type { ProbeInstance, ProbeReader } from "../../instrument/probe.js";
import {
  CACHE_SETS,
  CACHE_WAYS,
  LINE_FILL_CYCLES,
  LINE_SHIFT,
  WORD_DRAIN_CYCLES,
  WRITE_BUFFER_ADDRESSES,
} from "../memory-system.js";
import type { CacheCounts, CostModel } from "../model.js";
import { Victims } from "../replacement.js";

/** The table has a byte for each half of a line, since each half is written back only if it has changed. */
export const HALF_LINE_SHIFT = LINE_SHIFT - 1;
const ABSENT = 0;
const CLEAN = 1;
export const DIRTY = 2;
const ALL_DIRTY = DIRTY * 0x01010101;
const HALF_LINE_DRAIN = (2 ** HALF_LINE_SHIFT / 4) * WORD_DRAIN_CYCLES;
/** The buffer is full when its contents need this long to drain. */
export const BUFFER_CYCLES = WRITE_BUFFER_ADDRESSES * WORD_DRAIN_CYCLES;
/** The longest that the buffer can need to drain, after taking a dirty line. A longer time is a past one that has wrapped. */
export const MAX_BACKLOG = 2 * HALF_LINE_DRAIN;
const NO_LINE = -1;

interface CacheState extends CacheCounts {
  /** The line in each way of each set. */
  lines: Int32Array;
  victims: Int32Array;
  /** The two bytes of the table for each of `lines`. */
  marks: Uint8Array;
}

/** The first three are addresses in the wasm memory. */
interface CacheLayout {
  stallCycles: number;
  drainedAt: number;
  table: number;
  halfLines: number;
  flashStart: number;
}

export type CacheRules = Pick<CostModel, "copy" | "fill" | "replacement">;

export class DataCache implements ProbeReader<CacheState> {
  /** The last argument of each is the time, and it returns the cycles to wait. Bulk memory has paid its price by then. */
  readonly callbacks = {
    read_miss: (halfLine: number, now: number) => this.counted(this.fillLine(halfLine >> 1, now)),
    copy: (source: number, target: number, length: number, now: number) => {
      const wait = this.readRange(source, length, now);
      return this.counted(wait + this.writeRange(target, length, this.rules.copy.perByte, now - wait));
    },
    fill: (target: number, length: number, now: number) =>
      this.counted(this.writeRange(target, length, this.rules.fill.perByte, now)),
  };
  private readonly table: Uint8Array;
  private readonly tableWords: Int32Array;
  private readonly lines = new Int32Array(CACHE_SETS * CACHE_WAYS).fill(NO_LINE);
  private readonly victims: Victims;
  private readMisses = 0;
  /** The waits that the host has worked out. The code that is added to each access counts its own, in the wasm memory. */
  private stallCycles = 0;

  constructor(
    private readonly instance: ProbeInstance,
    private readonly layout: CacheLayout,
    private readonly rules: CacheRules,
  ) {
    this.victims = new Victims(rules.replacement);
    this.table = new Uint8Array(instance.view.buffer, layout.table, layout.halfLines);
    this.tableWords = new Int32Array(instance.view.buffer, layout.table, layout.halfLines >> 2);
  }

  counts(): CacheCounts {
    const inLine = Number(this.instance.view.getBigInt64(this.layout.stallCycles, true));
    return { readMisses: this.readMisses, stallCycles: this.stallCycles + inLine };
  }

  entering(): void {
    this.setDrainedAt(this.instance.cyclesLeft());
  }

  read(space: Space, address: number, length: number): void {
    const start = space === "flash" ? this.layout.flashStart + address : address;
    const wait = this.readRange(start, length, this.instance.cyclesLeft());
    if (wait > 0) this.instance.wait(this.counted(wait));
  }

  /** No import writes faster than the buffer drains, so this never waits. */
  written(address: number, length: number): void {
    this.markDirty(address, length);
  }

  reset(): void {
    this.table.fill(ABSENT);
    this.lines.fill(NO_LINE);
    this.victims.reset();
    this.readMisses = 0;
    this.stallCycles = 0;
    this.instance.view.setBigInt64(this.layout.stallCycles, 0n, true);
  }

  snapshot(): CacheState {
    const { lines, table } = this;
    const marks = new Uint8Array(2 * lines.length).map(
      (_, at) => table[2 * lines[at >> 1] + (at & 1)] ?? ABSENT,
    );
    return { ...this.counts(), lines: lines.slice(), victims: this.victims.states.slice(), marks };
  }

  restore({ lines, victims, marks, readMisses, stallCycles }: CacheState): void {
    this.reset();
    this.lines.set(lines);
    this.victims.states.set(victims);
    lines.forEach((line, slot) => {
      if (line !== NO_LINE) this.table.set(marks.subarray(2 * slot, 2 * slot + 2), 2 * line);
    });
    this.readMisses = readMisses;
    this.stallCycles = stallCycles;
  }

  /** The buffer drains first, as it may hold part of the line. What was dirty in the line replaced then enters it. */
  private fillLine(line: number, now: number): number {
    const { table } = this;
    const wait = this.backlog(now) + LINE_FILL_CYCLES;
    const slot = this.victims.slotFor(line);
    const victim = this.lines[slot];
    let writeBack = 0;
    for (let half = 2 * victim; victim !== NO_LINE && half < 2 * victim + 2; half++) {
      if (table[half] === DIRTY) writeBack += HALF_LINE_DRAIN;
      table[half] = ABSENT;
    }
    this.setDrainedAt(now - wait - writeBack);
    this.lines[slot] = line;
    table[2 * line] = CLEAN;
    table[2 * line + 1] = CLEAN;
    this.readMisses++;
    return wait;
  }

  private readRange(address: number, length: number, now: number): number {
    let wait = 0;
    for (let line = address >> LINE_SHIFT; length > 0 && line << LINE_SHIFT < address + length; line++) {
      if (this.table[2 * line] === ABSENT) wait += this.fillLine(line, now - wait);
    }
    return wait;
  }

  /** The buffer has been draining for as long as the bytes took to move, at `perByte` cycles each. */
  private writeRange(address: number, length: number, perByte: number, now: number): number {
    const missedWords = Math.ceil(this.markDirty(address, length) / 4);
    return this.queue(Math.max(0, missedWords * WORD_DRAIN_CYCLES - Math.ceil(perByte * length)), now);
  }

  /** Returns how many of the bytes are not in the cache. */
  private markDirty(address: number, length: number): number {
    const { table, tableWords } = this;
    if (length === 0) return 0;
    const end = address + length;
    const [first, last] = [address >> HALF_LINE_SHIFT, (end - 1) >> HALF_LINE_SHIFT];
    let held = 0;
    for (let half = first; half <= last; ) {
      // Long ranges are mostly all absent or all dirty, and are passed four halves at a time.
      const four = half % 4 === 0 && half + 3 <= last ? tableWords[half >> 2] : -1;
      if (four === 0 || four === ALL_DIRTY) {
        held += four === 0 ? 0 : 4;
        half += 4;
      } else if (table[half++] !== ABSENT) {
        table[half - 1] = DIRTY;
        held++;
      }
    }
    let heldBytes = held << HALF_LINE_SHIFT;
    if (table[first] !== ABSENT) heldBytes -= address - (first << HALF_LINE_SHIFT);
    if (table[last] !== ABSENT) heldBytes -= ((last + 1) << HALF_LINE_SHIFT) - end;
    return length - heldBytes;
  }

  /** Adds writes that take `drain` cycles to the buffer, and returns the wait until it has room for them. */
  private queue(drain: number, now: number): number {
    if (drain === 0) return 0;
    const backlog = this.backlog(now) + drain;
    this.setDrainedAt(now - backlog);
    return Math.max(0, backlog - BUFFER_CYCLES);
  }

  /** The cycles until the buffer is empty. */
  private backlog(now: number): number {
    const cycles = (now - this.instance.view.getInt32(this.layout.drainedAt, true)) >>> 0;
    return cycles <= MAX_BACKLOG ? cycles : 0;
  }

  private setDrainedAt(time: number): void {
    this.instance.view.setInt32(this.layout.drainedAt, time, true);
  }

  private counted(wait: number): number {
    this.stallCycles += wait;
    return wait;
  }
}
