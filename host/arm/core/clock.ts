/** The core's time, in cycles. A wait for memory stops the whole pipeline, so the two kinds simply add up. */
export class CoreClock {
  /** What the instructions take when every access hits a cache. */
  coreCycles = 0;
  waitCycles = 0;
  /** An instruction is counted even if its condition fails. */
  instructions = 0;

  get cycles(): number {
    return this.coreCycles + this.waitCycles;
  }
}
