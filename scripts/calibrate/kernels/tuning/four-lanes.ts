// The rounds of SipHash, on four lanes of 64 bits.
import { Cells, Ints, scatter } from "../support";

const WORDS = 1000;
const message = changetype<Cells<u64>>(memory.data(WORDS * 8, 8));

export function boot(): void {
  scatter(changetype<Ints>(message), WORDS * 2, -1);
}

export function run(): i32 {
  let a: u64 = 0x736f6d65;
  let b: u64 = 0x646f7261;
  let c: u64 = 0x6c796765;
  let d: u64 = 0x74656462;
  for (let i = 0; i < 3 * WORDS; i++) {
    const word = message[i % WORDS];
    d ^= word;
    for (let round = 0; round < 2; round++) {
      a += b;
      b = rotl(b, 13) ^ a;
      c += d;
      d = rotl(d, 16) ^ c;
      a = rotl(a, 32) + d;
      d = rotl(d, 21) ^ a;
      c += b;
      b = rotl(b, 17) ^ c;
      c = rotl(c, 32);
    }
    a ^= word;
  }
  return <i32>(a ^ b ^ c ^ d);
}
