// Puts words into a trie, and looks others up.
import { Bytes, Halves, scatter } from "../support";

const LETTERS = 8;
const WORD = 5;
const LENGTH = 9000;
const text = changetype<Bytes>(memory.data(LENGTH));
const children = changetype<Halves>(memory.data(2600 * LETTERS * 2, 4));
let nodes = 0;

function insert(start: i32): void {
  for (let i = 0, node = 0; i < WORD; i++) {
    const slot = node * LETTERS + text[start + i];
    if (children[slot] === 0) children[slot] = <u16>++nodes;
    node = children[slot];
  }
}

function longestPrefix(start: i32): i32 {
  let length = 0;
  for (let node = 0; length < WORD; length++) {
    node = children[node * LETTERS + text[start + length]];
    if (node === 0) break;
  }
  return length;
}

export function run(): i32 {
  scatter(text, LENGTH, LETTERS - 1);
  for (let word = 0; word < 500; word++) insert(word * WORD);
  let total = 0;
  for (let start = 0; start < LENGTH - WORD; start++) total += longestPrefix(start);
  return total + nodes;
}
