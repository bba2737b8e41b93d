// The SDK's text buffers: patterns, padding and grouped digits.
import { format, TextBuffer } from "handset-sim/sdk";

const line = TextBuffer.reserve(48);

export function run(): i32 {
  let hash = 0;
  for (let i = 0; i < 400; i++) {
    line
      .clear()
      .add("Score ")
      .addNumber(i * 7919, 1, true)
      .addChar(32)
      .addNumber(i & 63, 2);
    hash = hash * 7 + line.text.charCodeAt(line.text.length - 5);
    const note = format("Level {} of {}: {} moves", i >> 4, 25, i * 3);
    hash += note.length + note.charCodeAt(6);
  }
  return hash;
}
