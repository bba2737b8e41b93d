// Hashes short keys to 64 bits with FNV-1a, then mixes them with shifts.
import { Bytes, scatter } from "../support";

const LENGTH = 3000;
const text = changetype<Bytes>(memory.data(LENGTH));

function hash(start: i32, length: i32): u64 {
  let state = ((<u64>0xcbf29ce4) << 32) | 0x84222325;
  for (let i = 0; i < length; i++) state = (state ^ text[start + i]) * 0x100000001b3;
  state ^= state >> 33;
  return state ^ (state << 11);
}

export function run(): i32 {
  scatter(text, LENGTH, 127);
  let all: u64 = 0;
  for (let start = 0; start < LENGTH - 20; start++) all += hash(start, 4 + (start & 15));
  return <i32>(all ^ (all >> 32));
}
