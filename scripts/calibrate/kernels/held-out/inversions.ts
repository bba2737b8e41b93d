// Counts the pairs that are out of order, in rows of a table, by comparing every pair.
import { Bytes, scatter } from "../support";

const LENGTH = 36;
const ROWS = 100;
const table = changetype<Bytes>(memory.data(LENGTH * ROWS));

export function boot(): void {
  scatter(table, LENGTH * ROWS, 63);
}

export function run(): i32 {
  let odd = 0;
  for (let row = 0; row < LENGTH * ROWS; row += LENGTH) {
    let count = 0;
    for (let i = 0; i < LENGTH; i++) {
      if (table[row + i] === 0) continue;
      for (let j = i + 1; j < LENGTH; j++) {
        if (table[row + j] !== 0 && table[row + j] < table[row + i]) count++;
      }
    }
    odd += count & 1;
  }
  return odd;
}
