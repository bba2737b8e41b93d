// Takes and frees slots in a bitmap: `ctz` to find one, `popcnt` to count them.
import { Ints, next } from "../support";

const WORDS = 8;
const taken = changetype<Ints>(memory.data(WORDS * 4, 4));

function take(): i32 {
  for (let word = 0; word < WORDS; word++) {
    if (taken[word] === -1) continue;
    const bit = ctz(~taken[word]);
    taken[word] |= 1 << bit;
    return word * 32 + bit;
  }
  return -1;
}

export function run(): i32 {
  let state = 97;
  let sum = 0;
  for (let i = 0; i < 7000; i++) {
    sum += take();
    state = next(state);
    taken[(state >> 5) & (WORDS - 1)] &= ~(1 << (state & 31));
    if ((i & 7) === 0) for (let word = 0; word < WORDS; word++) sum += popcnt(taken[word]);
  }
  return sum;
}
