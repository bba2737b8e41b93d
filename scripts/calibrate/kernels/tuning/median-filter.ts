// The median of each 3x3 neighbourhood, by a network of exchanges on nine variables.
import { Bytes, digest, scatter } from "../support";

const SIDE = 80;
const source = changetype<Bytes>(memory.data(SIDE * SIDE));
const target = changetype<Bytes>(memory.data(SIDE * SIDE));

function middle(a: i32, b: i32, c: i32): i32 {
  return max(min(a, b), min(max(a, b), c));
}

export function boot(): void {
  scatter(source, SIDE * SIDE, 255);
}

export function run(): i32 {
  for (let y = 1; y < SIDE - 1; y++) {
    for (let at = y * SIDE + 1; at < (y + 1) * SIDE - 1; at++) {
      const a: i32 = source[at - SIDE - 1];
      const b: i32 = source[at - SIDE];
      const c: i32 = source[at - SIDE + 1];
      const d: i32 = source[at - 1];
      const e: i32 = source[at];
      const f: i32 = source[at + 1];
      const g: i32 = source[at + SIDE - 1];
      const h: i32 = source[at + SIDE];
      const i: i32 = source[at + SIDE + 1];
      const low = max(max(min(min(a, b), c), min(min(d, e), f)), min(min(g, h), i));
      const high = min(min(max(max(a, b), c), max(max(d, e), f)), max(max(g, h), i));
      target[at] = <u8>middle(low, middle(middle(a, b, c), middle(d, e, f), middle(g, h, i)), high);
    }
  }
  return digest(target, SIDE * SIDE);
}
