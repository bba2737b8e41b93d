/** Decodes a text file however it was saved: UTF-8 or UTF-16, with or without a BOM, any line ending. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, "\n");
}

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  // Without a BOM, UTF-16 shows in the zero half of its first ASCII character.
  if (bytes.length % 2 === 0 && first !== 0 && second === 0) return "utf-16le";
  if (bytes.length % 2 === 0 && first === 0 && second !== 0) return "utf-16be";
  return "utf-8";
}

/** Makes text from a user or a ROM safe as one terminal line: control characters are spelled out. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (char) => {
    if (char === "\t") return char;
    const code = char.charCodeAt(0);
    return code < 0x100
      ? `\\x${code.toString(16).padStart(2, "0")}`
      : `\\u${code.toString(16).padStart(4, "0")}`;
  });
}

const LONGEST_QUOTE = 60;

/** A piece of the user's input, as an error message shows it. */
export function quote(text: string): string {
  return `"${printable(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text)}"`;
}

/** `; did you mean "x"?` when one of `names` is a typo away from `word`, or else nothing. */
export function suggestion(word: string, names: Iterable<string>): string {
  let best = "";
  let bestDistance = Math.min(2, word.length >> 1) + 1;
  for (const name of names) {
    if (Math.abs(name.length - word.length) >= bestDistance || name.length > LONGEST_QUOTE) continue;
    const distance = editDistance(word.toLowerCase(), name.toLowerCase());
    if (distance < bestDistance) [best, bestDistance] = [name, distance];
  }
  return best && `; did you mean ${quote(best)}?`;
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + (a[i] === b[j] ? 0 : 1)));
    }
    above = row;
  }
  return above[b.length];
}
