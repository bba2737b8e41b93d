/** In bytes. */
export interface Usage {
  /** Distinct bytes of RAM that a data segment initialised or that were written. */
  ramTouched: number;
  /** The offset in RAM just past the highest of them. */
  ramHighWater: number;
  stackPeak: number;
}

export function usageOf(touched: Uint8Array, stackPeak: number): Usage {
  let ramTouched = 0;
  let ramHighWater = 0;
  for (let offset = 0; offset < touched.length; offset++) {
    if (touched[offset] === 0) continue;
    ramTouched++;
    ramHighWater = offset + 1;
  }
  return { ramTouched, ramHighWater, stackPeak };
}

/** The RAM that a ROM needs: what its build reserved, or up to the highest byte written if that is more. */
export function ramNeeded(ramReserved: number | null, ramHighWater: number): number {
  return Math.max(ramReserved ?? 0, ramHighWater);
}
