// A spigot for the digits of e, which divides by a variable at every step.
import { Halves } from "../support";

const TERMS = 120;
const remainders = changetype<Halves>(memory.data(TERMS * 2, 2));

export function run(): i32 {
  for (let i = 0; i < TERMS; i++) remainders[i] = 1;
  let hash = 0;
  for (let digit = 0; digit < 90; digit++) {
    let carry = 0;
    for (let i = TERMS - 1; i >= 2; i--) {
      const value = <i32>remainders[i] * 100 + carry;
      remainders[i] = <u16>(value % i);
      carry = value / i;
    }
    hash = hash * 31 + carry;
  }
  return hash;
}
