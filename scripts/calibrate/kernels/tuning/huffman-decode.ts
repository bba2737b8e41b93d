// Decodes canonical Huffman codes a bit at a time, through a reader in global variables.
import { Bytes, scatter } from "../support";

const LENGTH = 4000;
const input = changetype<Bytes>(memory.data(LENGTH));
const counts = changetype<Bytes>(memory.data<u8>([0, 1, 2, 3, 4, 8, 16, 32]));
let position = 0;
let held = 0;
let heldBits = 0;

function bit(): i32 {
  if (heldBits === 0) {
    held = input[position++];
    heldBits = 8;
  }
  heldBits--;
  return (held >> heldBits) & 1;
}

function symbol(): i32 {
  let code = 0;
  let first = 0;
  let index = 0;
  for (let length = 0; length < 8; length++) {
    code |= bit();
    const count: i32 = counts[length];
    if (code - first < count) return index + code - first;
    index += count;
    first = (first + count) << 1;
    code <<= 1;
  }
  return bit();
}

export function boot(): void {
  scatter(input, LENGTH, 255);
}

export function run(): i32 {
  let sum = 0;
  while (position < LENGTH - 2) sum = sum * 3 + symbol();
  return sum;
}
