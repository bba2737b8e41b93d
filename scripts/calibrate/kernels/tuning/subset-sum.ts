// Counts the subsets that make a sum, recursively.
import { Bytes, scatter } from "../support";

const COUNT = 17;
const weights = changetype<Bytes>(memory.data(COUNT));

function ways(item: i32, left: i32): i32 {
  if (left === 0) return 1;
  if (left < 0 || item === COUNT) return 0;
  return ways(item + 1, left - weights[item]) + ways(item + 1, left);
}

export function run(): i32 {
  scatter(weights, COUNT, 63);
  return ways(0, 190);
}
