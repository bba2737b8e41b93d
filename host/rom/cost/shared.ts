// What arm9-1 and arm9-2 charge alike. Released: it never changes.
import type { Price } from "./price.js";

export const FIRST_RULES = {
  copy: { fixed: 80, perByte: 1 },
  fill: { fixed: 56, perByte: 0.5625 },
  flashIsMapped: false,
  replacement: "round-robin",
} as const;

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
