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
