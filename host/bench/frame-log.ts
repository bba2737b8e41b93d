import type { FrameResult } from "../machine/machine.js";

export interface FrameSummary {
  frames: number;
  overruns: number;
  /** The first frame that took `frameMax` cycles; null if none ran. */
  worstFrame: number | null;
  /** Rounded. */
  frameMean: number;
  /** By nearest rank: at least 99% of frames take no more. */
  frameP99: number;
  frameMax: number;
}

/** The cycles of every frame that ran to its end, in eight bytes each. */
export class FrameLog {
  private buffer = new Float64Array(1024);
  private length = 0;

  get cycles(): Float64Array {
    return this.buffer.subarray(0, this.length);
  }

  add({ frame, cycles }: FrameResult): void {
    if (frame >= this.buffer.length) {
      const larger = new Float64Array(frame * 2);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer[frame] = cycles;
    this.length = frame + 1;
  }

  restore(cycles: Float64Array): void {
    this.buffer = Float64Array.from({ length: cycles.length + 1 }, (_, frame) => cycles[frame] ?? 0);
    this.length = cycles.length;
  }

  summarise(frameBudget: number): FrameSummary {
    const { cycles, length: frames } = this;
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
}
