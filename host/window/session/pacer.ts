/** Timers fire late, so this much lateness is made up. Any more is a stall, and is written off. */
const MAX_DEBT_MS = 60;

/** Decides when the next frame is due. It follows the host's clock alone, never a display's refresh. */
export class Pacer {
  #due = Number.NEGATIVE_INFINITY;

  /** Milliseconds until the next frame; 0 if it is due. */
  wait(now: number): number {
    return Math.max(0, this.#due - now);
  }

  /** A frame that began at `start` stands for `duration` milliseconds of real time. */
  spend(start: number, duration: number): void {
    this.#due = (start - this.#due > MAX_DEBT_MS ? start : this.#due) + duration;
  }

  /** Makes the next frame due at once. */
  restart(): void {
    this.#due = Number.NEGATIVE_INFINITY;
  }
}
