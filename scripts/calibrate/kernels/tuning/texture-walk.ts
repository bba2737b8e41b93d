// Scattered reads from a table that is twice the size of the data cache.
import { Halves, next, scatter } from "../support";

const CELLS = 16_384;
const table = changetype<Halves>(memory.data(CELLS * 2, 2));

export function boot(): void {
  scatter(table, CELLS, 0xffff);
}

export function run(): i32 {
  let state = 7;
  let sum = 0;
  for (let i = 0; i < 20_000; i++) {
    state = next(state);
    const at = state & (CELLS - 1);
    sum += table[at];
    if (sum & 8) table[at] = <u16>sum;
  }
  return sum;
}
