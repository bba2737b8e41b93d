// What arm9-1 and arm9-2 charge alike. Released: it never changes.
import type { CostModel, Price, Rate } from "./model.js";

const COPY: Rate = { fixed: 80, perByte: 1 };

export const DEVICE_RATES: Pick<CostModel, "copy" | "fill" | "imports"> = {
  copy: COPY,
  fill: { fixed: 56, perByte: 0.5625 },
  imports: {
    log: { fixed: 100, perByte: 4 },
    panic: { fixed: 0, perByte: 0 },
    millis: { fixed: 10, perByte: 0 },
    cycles: { fixed: 10, perByte: 0 },
    seed: { fixed: 10, perByte: 0 },
    key_states: { fixed: 20, perByte: 0 },
    tone: { fixed: 200, perByte: 0 },
    vibrate: { fixed: 200, perByte: 0 },
    flash_read8: { fixed: 4, perByte: 0 },
    flash_read: COPY,
    card_size: { fixed: 10, perByte: 0 },
    card_read: { fixed: 100, perByte: 2 },
    store_read: { fixed: 200, perByte: 2 },
    store_write: { fixed: 2000, perByte: 20 },
  },
};

/**
 * An `i64` division or remainder. It needs no library call if the divisor is a power of two, or if its odd
 * part divides 2^k - 1 for some k up to 32: the dividend's k-bit digits then add up to the same remainder.
 */
export function wideDivision(divisor: number | null): Price {
  let odd = Math.abs(divisor ?? 0);
  if (odd > 0 && odd <= 2 ** 32) {
    while (odd % 2 === 0) odd /= 2;
    if (odd === 1) return { cycles: 4 };
    for (let k = 2; k <= 32; k++) if (2 ** k % odd === 1) return { cycles: 44 };
  }
  return { cycles: 160, perBit: 12 };
}
