// The move-to-front transform of a text.
import { Bytes, digest, scatter } from "../support";

const LENGTH = 3000;
const text = changetype<Bytes>(memory.data(LENGTH));
const recent = changetype<Bytes>(memory.data(32));

export function run(): i32 {
  scatter(text, LENGTH, 31);
  for (let i = 0; i < 32; i++) recent[i] = <u8>i;
  for (let i = 0; i < LENGTH; i++) {
    const letter = text[i];
    let rank = 0;
    while (recent[rank] !== letter) rank++;
    text[i] = <u8>rank;
    for (; rank > 0; rank--) recent[rank] = recent[rank - 1];
    recent[0] = letter;
  }
  return digest(text, LENGTH);
}
