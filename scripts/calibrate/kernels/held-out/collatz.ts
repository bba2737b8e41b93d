// The longest Collatz sequence, with a table of the lengths that are known.
import { Halves } from "../support";

const LIMIT = 6000;
const lengths = changetype<Halves>(memory.data(LIMIT * 2, 2));

export function run(): i32 {
  let longest = 1;
  for (let start = 2; start < LIMIT; start++) {
    let steps = 0;
    let value = start;
    for (; value >= start; steps++) value = value & 1 ? 3 * value + 1 : value >> 1;
    lengths[start] = <u16>(steps + lengths[value]);
    if (lengths[start] > lengths[longest]) longest = start;
  }
  return longest;
}
