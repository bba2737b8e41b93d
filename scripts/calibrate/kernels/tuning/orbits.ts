// Moons round a planet in 16.16 fixed point: 64-bit products and quotients.
import { digest, Ints, scatter } from "../support";

const COUNT = 20;
const state = changetype<Ints>(memory.data(COUNT * 4 * 4, 4));

function times(a: i32, b: i32): i32 {
  return <i32>((<i64>a * b) >> 16);
}

function over(a: i32, b: i32): i32 {
  return <i32>(((<i64>a) << 16) / b);
}

export function run(): i32 {
  scatter(state, COUNT * 4, 0x7ffff);
  for (let frame = 0; frame < 100; frame++) {
    for (let at = 0; at < COUNT * 4; at += 4) {
      const x = state[at];
      const y = state[at + 1];
      const pull = over(40 << 16, abs(times(x, x) + times(y, y)) | 0x10000);
      state[at + 2] -= times(x, pull) >> 4;
      state[at + 3] -= times(y, pull) >> 4;
      state[at] = x + (state[at + 2] >> 4);
      state[at + 1] = y + (state[at + 3] >> 4);
    }
  }
  return digest(state, COUNT * 4);
}
