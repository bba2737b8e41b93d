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

/** Where a position lies in a user's text, as an error message gives it: `line 3, column 14`. */
export function lineAndColumn(position: number, text: string): string {
  const lines = text.slice(0, position).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
}
