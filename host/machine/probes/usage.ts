// How much memory a run uses: which bytes of RAM it writes, and the peak of its stack.

import { RAM_START } from "../../base/layout.js";
import type { Probe, ProbeInstance, ProbeReader } from "../../rom/instrument/probe.js";
import { shadowCode } from "./shadow.js";
import { stackPeakCode } from "./stack-peak.js";

/** In bytes. */
export interface Usage {
  /** Distinct bytes of RAM that a data segment initialised or that were written. */
  ramTouched: number;
  /** The offset in RAM just past the highest of them. */
  ramHighWater: number;
  stackPeak: number;
}

export const usageProbe: Probe<UsageReader> = {
  name: "usage",
  install({ module, reserve }) {
    const shadow = reserve(module.memoryBytes);
    const peak = reserve(4);
    return {
      ...stackPeakCode(peak, module.memoryStack),
      ...shadowCode(shadow, module.memoryBytes),
      attach: (instance) =>
        new UsageReader(instance, new Uint8Array(instance.view.buffer, shadow, module.memoryBytes), peak),
    };
  },
};

interface State {
  touched: Uint8Array;
  stackPeak: number;
}

class UsageReader implements ProbeReader<State> {
  /** A live view: not 0 for each byte of RAM that has been written. */
  readonly touched: Uint8Array;

  constructor(
    private readonly instance: ProbeInstance,
    private readonly shadow: Uint8Array,
    private readonly peakAddress: number,
  ) {
    this.touched = shadow.subarray(RAM_START);
  }

  /** What the run has used since the last reset. */
  usage(): Usage {
    const { touched, stackPeak } = this;
    let ramTouched = 0;
    let ramHighWater = 0;
    for (let offset = 0; offset < touched.length; offset++) {
      if (touched[offset] === 0) continue;
      ramTouched++;
      ramHighWater = offset + 1;
    }
    return { ramTouched, ramHighWater, stackPeak };
  }

  written(address: number, length: number): void {
    this.shadow.fill(0xff, address, address + length);
  }

  reset(): void {
    this.touched.fill(0);
    this.stackPeak = 0;
  }

  snapshot(): State {
    return { touched: this.touched.slice(), stackPeak: this.stackPeak };
  }

  restore({ touched, stackPeak }: State): void {
    this.touched.set(touched);
    this.stackPeak = stackPeak;
  }

  private get stackPeak(): number {
    return this.instance.view.getInt32(this.peakAddress, true) - this.instance.emptyStack;
  }

  private set stackPeak(bytes: number) {
    this.instance.view.setInt32(this.peakAddress, bytes + this.instance.emptyStack, true);
  }
}

/** The RAM that a ROM needs: what its build reserved, or up to the highest byte written if that is more. */
export function ramNeeded(ramReserved: number | null, ramHighWater: number): number {
  return Math.max(ramReserved ?? 0, ramHighWater);
}
