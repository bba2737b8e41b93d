// The instruction cache. Each stretch of code has a flag that says whether all its lines are present, so a hit costs
// the host one look at a table. The host is called only when the flag is clear.

import type { Probe, ProbeReader } from "../../instrument/probe.js";
import type { Module } from "../../module.js";
import { CACHE_SETS, CACHE_WAYS, LINE_FILL_CYCLES } from "../memory-system.js";
import { Victims } from "../replacement.js";
import type { Stretch } from "./stretches.js";

const NO_LINE = -1;

interface CacheState {
  lines: Int32Array;
  victims: Int32Array;
  misses: number;
}

/** `stretchesOf` gives a module's stretches in the order of their addresses. */
export const instructionCacheProbe = (
  stretchesOf: (module: Module) => Stretch[],
): Probe<InstructionCache> => ({
  name: "instruction cache",
  install({ module, reserve, importCallback }) {
    const stretches = stretchesOf(module);
    const flags = reserve(stretches.length);
    const fetch = importCallback("fetch", 1, 1);
    let next = 0;
    return {
      instruction({ out, meter }, instruction) {
        if (instruction !== stretches[next]?.first) return;
        out.code`i32.const 0 i32.load8_u ${flags + next} i32.eqz if`;
        meter.chargeWait(() => out.code`i32.const ${next} call ${fetch}`, "code");
        out.code`end`;
        next++;
      },
      attach: ({ view }) =>
        new InstructionCache(stretches, new Uint8Array(view.buffer, flags, stretches.length)),
    };
  },
});

class InstructionCache implements ProbeReader<CacheState> {
  readonly callbacks = { fetch: this.fetch.bind(this) };
  /** The lines that have been filled since reset. */
  misses = 0;
  /** The line in each way of each set. */
  private readonly lines = new Int32Array(CACHE_SETS * CACHE_WAYS).fill(NO_LINE);
  private readonly victims = new Victims("random");
  private readonly isPresent: Uint8Array;
  /** For each line, the first and the last of the stretches that lie in it. */
  private readonly firstStretch: Int32Array;
  private readonly lastStretch: Int32Array;

  constructor(
    private readonly stretches: Stretch[],
    private readonly isWhole: Uint8Array,
  ) {
    const lineCount = (stretches.at(-1)?.lastLine ?? 0) + 1;
    this.isPresent = new Uint8Array(lineCount);
    this.firstStretch = new Int32Array(lineCount).fill(stretches.length);
    this.lastStretch = new Int32Array(lineCount);
    stretches.forEach(({ firstLine, lastLine }, nth) => {
      for (let line = firstLine; line <= lastLine; line++) {
        this.firstStretch[line] = Math.min(this.firstStretch[line], nth);
        this.lastStretch[line] = nth;
      }
    });
  }

  get stallCycles(): number {
    return this.misses * LINE_FILL_CYCLES;
  }

  reset(): void {
    this.isWhole.fill(0);
    this.isPresent.fill(0);
    this.lines.fill(NO_LINE);
    this.victims.reset();
    this.misses = 0;
  }

  /** The flags are left out: one that is clear when it need not be costs a call of the host, and no cycles. */
  snapshot(): CacheState {
    return { lines: this.lines.slice(), victims: this.victims.states.slice(), misses: this.misses };
  }

  restore({ lines, victims, misses }: CacheState): void {
    this.reset();
    this.lines.set(lines);
    for (const line of lines) if (line !== NO_LINE) this.isPresent[line] = 1;
    this.victims.states.set(victims);
    this.misses = misses;
  }

  /** Fills the lines of a stretch that are absent, and returns the cycles to wait. */
  private fetch(nth: number): number {
    const { firstLine, lastLine } = this.stretches[nth];
    const before = this.misses;
    // This comes first, since filling one of its lines may evict another.
    this.isWhole[nth] = 1;
    for (let line = firstLine; line <= lastLine; line++) {
      if (this.isPresent[line]) continue;
      const slot = this.victims.slotFor(line);
      if (this.lines[slot] !== NO_LINE) this.evict(this.lines[slot]);
      this.lines[slot] = line;
      this.isPresent[line] = 1;
      this.misses++;
    }
    return (this.misses - before) * LINE_FILL_CYCLES;
  }

  private evict(line: number): void {
    this.isPresent[line] = 0;
    for (let nth = this.firstStretch[line]; nth <= this.lastStretch[line]; nth++) this.isWhole[nth] = 0;
  }
}
