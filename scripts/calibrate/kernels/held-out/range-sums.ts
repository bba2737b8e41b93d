// Updates and sums over ranges, in a Fenwick tree.
import { Ints, next } from "../support";

const SIZE = 2048;
const tree = changetype<Ints>(memory.data((SIZE + 1) * 4, 4));

function add(index: i32, amount: i32): void {
  for (; index <= SIZE; index += index & -index) tree[index] = tree[index] + amount;
}

function sumTo(index: i32): i32 {
  let sum = 0;
  for (; index > 0; index &= index - 1) sum += tree[index];
  return sum;
}

export function run(): i32 {
  let state = 5;
  let hash = 0;
  for (let i = 0; i < 3000; i++) {
    state = next(state);
    add(1 + (state & (SIZE - 1)), state >> 24);
    hash ^= sumTo((state >> 11) & (SIZE - 1)) - sumTo(i & 255);
  }
  return hash;
}
