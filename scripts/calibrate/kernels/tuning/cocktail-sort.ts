// Cocktail sort of signed halfwords: neighbours are compared, then swapped.
import { Cells, digest, scatter } from "../support";

const COUNT = 400;
const values = changetype<Cells<i16>>(memory.data(COUNT * 2, 4));

function order(at: i32): bool {
  if (values[at] <= values[at + 1]) return false;
  const kept = values[at];
  values[at] = values[at + 1];
  values[at + 1] = kept;
  return true;
}

export function run(): i32 {
  scatter(values, COUNT, 0xffff);
  let moved = true;
  for (let low = 0, high = COUNT - 1; moved; low++, high--) {
    moved = false;
    for (let i = low; i < high; i++) if (order(i)) moved = true;
    for (let i = high - 2; i >= low; i--) if (order(i)) moved = true;
  }
  return digest(values, COUNT);
}
