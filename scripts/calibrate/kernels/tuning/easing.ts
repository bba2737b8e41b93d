// Animations that each follow their own curve: `call_indirect`.
import { digest, Ints } from "../support";

const COUNT = 60;
const places = changetype<Ints>(memory.data(COUNT * 4, 4));

function animate(first: i32, time: i32, curve: (t: i32) => i32): void {
  for (let i = first; i < COUNT; i += 3) places[i] += (curve((time + i * 4) & 255) * (i + 10)) >> 8;
}

export function run(): i32 {
  for (let time = 0; time < 300; time++) {
    animate(0, time, (t) => (t * t) >> 8);
    animate(1, time, (t) => (t * t * (768 - 2 * t)) >> 16);
    animate(2, time, (t) => (t < 128 ? 2 * t : 511 - 2 * t));
  }
  return digest(places, COUNT);
}
