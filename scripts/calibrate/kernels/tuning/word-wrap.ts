// Breaks a text in flash into lines of several widths.
const TEXT =
  "The old lighthouse keeper climbed the stairs each evening, counting them aloud.\nThen he lit the lamp.";

function widthOf(code: i32): i32 {
  if (code === 32 || code === 105 || code === 108) return 3;
  return code === 109 || code === 119 ? 9 : 6;
}

function countLines(text: string, limit: i32): i32 {
  let lines = 1;
  let used = 0;
  let word = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    word = code <= 32 ? 0 : word + widthOf(code);
    used += widthOf(code);
    if (code === 10 || used > limit) {
      lines++;
      used = word;
    }
  }
  return lines;
}

export function run(): i32 {
  let sum = 0;
  for (let limit = 70; limit < 176; limit++) sum += countLines(TEXT, limit);
  return sum;
}
