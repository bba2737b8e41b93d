// The host's side of the debugger's probe: it sets the flags, and turns callbacks into hits for a listener.
import { METER_ADDRESS, STACK_BITS } from "../../rom/instrument/host-memory.js";
import type { ProbeInstance, ProbeReader } from "../../rom/instrument/probe.js";
import type { StackEntry } from "../fault.js";
import { cyclesLeftAt } from "../meter.js";
import type { Value } from "../processor.js";

/** Where a value is kept: in a range of memory, or in the global with this index in the ROM. */
export type Location = { address: number; bytes: number } | { global: number };

export interface Watched {
  location: Location;
  /** Whether to pass over a write that leaves the value as it was. */
  onlyChanges: boolean;
}

/** A point within one entry into the ROM. */
interface Point {
  /** Spent since the entry began. */
  cycles: number;
  /** Bytes of stack in use. An import counts as one. */
  depth: number;
  /** Where the instruction is in the ROM file; null in an import. */
  offset: number | null;
}

/** A line is about to run. */
export interface LineHit extends Point {
  kind: "line";
  line: number;
  /** How many inlined calls lie between the function and this line. */
  inlined: number;
  /** How many calls of the source are active, inlined ones included. */
  level: number;
}

/** A write has just been made. */
export interface WriteHit extends Point {
  kind: "write";
  /** What it touched, by index in the watched list. */
  watched: number[];
}

export type Hit = LineHit | WriteHit;

export interface WatchListener {
  /** The host is about to call into the ROM. */
  entering(): void;
  hit(hit: Hit): void;
}

/** Addresses in the host's memory. */
export interface WatchLayout {
  /** A flag for each byte of the ROM's memory, each global and each line. */
  byteFlags: number;
  globalFlags: number;
  lineFlags: number;
  /** The lowest watched address, and the end of the highest. */
  low: number;
  high: number;
  /** The meter, exactly, at the latest callback. */
  meter: number;
  /** The sum of `callLevels` for the active calls. */
  level: number;
}

export class WatchReader implements ProbeReader {
  readonly callbacks = {
    watch_line: (offset: number, line: number, inlined: number): void => {
      const level = this.instance.view.getInt32(this.at.level, true) + inlined + 1;
      const { cycles, depth } = this.meterAt(this.at.meter);
      this.listener?.hit({ kind: "line", cycles, depth, offset, line, inlined, level });
    },
    watch_memory: (offset: number, address: number, length: number): void =>
      this.wroteMemory(offset, address, length),
    watch_global: (offset: number, index: number): void => this.wroteGlobal(offset, index),
  };
  private readonly flags: Uint8Array;
  private listener: WatchListener | null = null;
  private lines: readonly number[] = [];
  private watched: readonly Watched[] = [];
  /** The value of each watched location after the latest write. Null outside the ROM's code. */
  private values: (Uint8Array | Value)[] | null = null;
  /** The cycles that the running entry began with. */
  private allowance = 0;

  constructor(
    private readonly instance: ProbeInstance,
    private readonly at: WatchLayout,
  ) {
    this.flags = new Uint8Array(instance.view.buffer);
  }

  /** Replaces what is watched, from the next entry into the ROM on. */
  watch(lines: readonly number[], watched: readonly Watched[], listener: WatchListener): void {
    this.unwatch();
    this.lines = lines;
    this.watched = watched;
    this.listener = listener;
    this.setFlags(1);
  }

  /** A listener may call this to replace the watched locations at once. */
  rewatch(watched: readonly Watched[]): void {
    this.setFlags(0);
    this.watched = watched;
    this.setFlags(1);
    this.values = this.presentValues();
  }

  /** A listener may call this. */
  unwatch(): void {
    this.setFlags(0);
    this.lines = [];
    this.watched = [];
    this.listener = null;
    this.values = null;
  }

  /** Gives a listener the active calls, innermost first. */
  calls({ offset }: Hit): StackEntry[] {
    const [innermost, ...outer] = this.instance.calls();
    return [{ ...innermost, offset }, ...outer];
  }

  reset(): void {
    this.values = null;
  }

  entering(): void {
    const { instance } = this;
    this.allowance = instance.cyclesLeft();
    instance.view.setInt32(this.at.level, 0, true);
    this.values ??= this.presentValues();
    this.listener?.entering();
  }

  /** A data segment comes before the first entry, and so is passed over. */
  written(address: number, length: number): void {
    this.wroteMemory(null, address, length);
  }

  private presentValues(): (Uint8Array | Value)[] {
    const { instance } = this;
    return this.watched.map(({ location }) =>
      "global" in location
        ? instance.global(location.global)
        : instance.memory.slice(location.address, location.address + location.bytes),
    );
  }

  private wroteMemory(offset: number | null, address: number, length: number): void {
    const { values, watched } = this;
    if (!values) return;
    const { memory } = this.instance;
    const touched: number[] = [];
    for (let nth = 0; nth < watched.length; nth++) {
      const { location, onlyChanges } = watched[nth];
      if ("global" in location) continue;
      const start = Math.max(address, location.address);
      const end = Math.min(address + length, location.address + location.bytes);
      if (start >= end) continue;
      const old = values[nth] as Uint8Array;
      let same = start;
      while (same < end && old[same - location.address] === memory[same]) same++;
      if (same < end) old.set(memory.subarray(start, end), start - location.address);
      if (same < end || !onlyChanges) touched.push(nth);
    }
    this.report(offset, touched);
  }

  private wroteGlobal(offset: number, index: number): void {
    const { values, watched } = this;
    if (!values) return;
    const value = this.instance.global(index);
    const touched = watched.flatMap(({ location, onlyChanges }, nth) =>
      "global" in location && location.global === index && (!onlyChanges || values[nth] !== value)
        ? [nth]
        : [],
    );
    for (const nth of touched) values[nth] = value;
    this.report(offset, touched);
  }

  private report(offset: number | null, watched: number[]): void {
    if (watched.length === 0) return;
    const inImport = offset === null;
    const { cycles, depth } = this.meterAt(inImport ? METER_ADDRESS : this.at.meter);
    this.listener?.hit({ kind: "write", cycles, depth: depth + Number(inImport), offset, watched });
  }

  private meterAt(address: number): { cycles: number; depth: number } {
    const { view, emptyStack } = this.instance;
    const depth = (view.getUint32(address, true) & STACK_BITS) - emptyStack;
    return { cycles: this.allowance - cyclesLeftAt(view, address), depth };
  }

  private setFlags(flag: 0 | 1): void {
    const { flags, at } = this;
    let [low, high] = [this.instance.memory.length, 0];
    for (const line of this.lines) flags[at.lineFlags + line] = flag;
    for (const { location } of this.watched) {
      if ("global" in location) flags[at.globalFlags + location.global] = flag;
      else {
        const { address, bytes } = location;
        flags.fill(flag, at.byteFlags + address, at.byteFlags + address + bytes);
        [low, high] = [Math.min(low, address), Math.max(high, address + bytes)];
      }
    }
    this.instance.view.setUint32(at.low, low, true);
    this.instance.view.setUint32(at.high, flag * high, true);
  }
}
