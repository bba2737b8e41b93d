// Waves on water, in two buffers that together are larger than the data cache.
import { Cells, digest, scatter } from "../support";

const SIDE = 80;
type Heights = Cells<i16>;
const even = changetype<Heights>(memory.data(SIDE * SIDE * 2, 2));
const odd = changetype<Heights>(memory.data(SIDE * SIDE * 2, 2));

function step(now: Heights, next: Heights): void {
  for (let at = SIDE; at < SIDE * (SIDE - 1); at++) {
    const around = <i32>now[at - 1] + now[at + 1] + now[at - SIDE] + now[at + SIDE];
    const height = (around >> 1) - next[at];
    next[at] = <i16>(height - (height >> 5));
  }
}

export function run(): i32 {
  scatter(even, SIDE * SIDE, 255);
  for (let frame = 0; frame < 3; frame++) {
    step(even, odd);
    step(odd, even);
  }
  return digest(even, SIDE * SIDE);
}
