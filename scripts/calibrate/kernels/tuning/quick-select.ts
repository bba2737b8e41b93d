// The median of many lists, by Lomuto's partition.
import { Ints, next } from "../support";

const COUNT = 501;
const values = changetype<Ints>(memory.data(COUNT * 4, 4));

function swap(i: i32, j: i32): void {
  const kept = values[i];
  values[i] = values[j];
  values[j] = kept;
}

function nth(rank: i32): i32 {
  let low = 0;
  let high = COUNT - 1;
  while (low < high) {
    const pivot = values[high];
    let split = low;
    for (let i = low; i < high; i++) if (values[i] < pivot) swap(i, split++);
    swap(split, high);
    if (split === rank) break;
    if (split < rank) low = split + 1;
    else high = split - 1;
  }
  return values[rank];
}

export function run(): i32 {
  let state = 71;
  let sum = 0;
  for (let list = 0; list < 30; list++) {
    for (let i = 0; i < COUNT; i++) values[i] = state = next(state);
    sum += nth(COUNT >> 1);
  }
  return sum;
}
