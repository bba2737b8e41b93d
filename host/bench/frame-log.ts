import type { FrameResult } from "../machine/machine.js";

export interface FrameSummary {
  frames: number;
  overruns: number;
  /** The first frame that took `frameMax` cycles; null if none ran. */
  worstFrame: number | null;
  /** The mean is rounded. */
  frameMean: number;
  /** At least 99% of the frames take no more than this. */
  frameP99: number;
  frameMax: number;
}

/** The log up to some frame. It never changes, so any number of later logs can share it. */
export interface FrameLogSnapshot {
  earlier: FrameLogSnapshot | null;
  cycles: readonly number[];
}

/** The cycles of every frame that ran to its end, in eight bytes each. */
export class FrameLog {
  private recent: number[] = [];

  constructor(private earlier: FrameLogSnapshot | null = null) {}

  get cycles(): Float64Array {
    const parts: (readonly number[])[] = [this.recent];
    for (let part = this.earlier; part; part = part.earlier) parts.push(part.cycles);
    let end = parts.reduce((sum, { length }) => sum + length, 0);
    const all = new Float64Array(end);
    for (const part of parts) {
      end -= part.length;
      all.set(part, end);
    }
    return all;
  }

  add({ cycles }: FrameResult): void {
    this.recent.push(cycles);
  }

  /** Copies nothing, so it costs the same however long the run has been. */
  snapshot(): FrameLogSnapshot | null {
    if (this.recent.length > 0) this.earlier = { earlier: this.earlier, cycles: this.recent };
    this.recent = [];
    return this.earlier;
  }
}

export function summariseFrames(cycles: Float64Array, frameBudget: number): FrameSummary {
  const frames = cycles.length;
  const sorted = cycles.slice().sort();
  const frameMax = sorted[frames - 1] ?? 0;
  return {
    frames,
    overruns: cycles.reduce((count, spent) => count + Number(spent > frameBudget), 0),
    worstFrame: frames > 0 ? cycles.indexOf(frameMax) : null,
    frameMean: frames > 0 ? Math.round(cycles.reduce((sum, spent) => sum + spent, 0) / frames) : 0,
    frameP99: sorted[Math.ceil((frames * 99) / 100) - 1] ?? 0,
    frameMax,
  };
}
