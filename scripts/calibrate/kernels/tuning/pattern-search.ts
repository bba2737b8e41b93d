// Knuth, Morris and Pratt's search for patterns in a text.
import { Bytes, scatter } from "../support";

const LENGTH = 6000;
const PATTERN = 7;
const text = changetype<Bytes>(memory.data(LENGTH));
const fallback = changetype<Bytes>(memory.data(PATTERN));

function count(pattern: Bytes): i32 {
  for (let i = 1, matched = 0; i < PATTERN; i++) {
    while (matched > 0 && pattern[i] !== pattern[matched]) matched = fallback[matched - 1];
    if (pattern[i] === pattern[matched]) matched++;
    fallback[i] = <u8>matched;
  }
  let found = 0;
  for (let i = 0, matched = 0; i < LENGTH; i++) {
    while (matched > 0 && text[i] !== pattern[matched]) matched = fallback[matched - 1];
    if (text[i] === pattern[matched]) matched++;
    if (matched === PATTERN) {
      found++;
      matched = fallback[PATTERN - 1];
    }
  }
  return found;
}

export function run(): i32 {
  scatter(text, LENGTH, 3);
  let found = 0;
  for (let i = 0; i < 8; i++) found += count(changetype<Bytes>(text.address(i * 500)));
  return found;
}
