// Tells the titles above a maze, and the notes below it, from its rows. Dropping a row would silently change
// the maze, so a line that could be one stays, to be read or reported.
import { commonest } from "../../grid/rows.js";
import type { Span } from "../../grid/source.js";

/** A rule, a code fence, a comment, a heading between hashes, or a date. */
const DECORATION = /^(?:[-=~*_`'"]{3,}[a-z;)]*$|`;?$|\/\/|#+ \p{L}{3}|\d{1,4}[-/.]\d\d?[-/.]\d\d)/u;
const WORD = /\p{L}{2}|\p{Lo}/u;
/** No more than this many characters of a line are looked at. */
const LONGEST_ROW = 8192;

export const isBlank = ({ text }: Span): boolean => !/[^\s,;"]/.test(text);
const cellsOf = (text: string): string[] => text.slice(0, LONGEST_ROW).match(/[^\s,;"]+/g) ?? [];
const inkOf = (text: string): string[] => [...cellsOf(text).join("")];

/** Cells may be letters too. No word has one letter three times running, as `XXXX` has. */
export function hasWord(text: string, cells = tripledLetters(text)): boolean {
  return WORD.test(text.slice(0, LONGEST_ROW).replace(/\p{L}/gu, (char) => (cells.has(char) ? "#" : char)));
}

const tripledLetters = (text: string): Set<string> => new Set(text.match(/(\p{L})(?=\1\1)/gu));

/** `given` holds the characters that the user has named as cells. */
export function withoutCaptions(lines: Span[], given: string): Span[] {
  const texts = lines.filter((line) => !isBlank(line)).map(({ text }) => text.trim());
  const letters = tripledLetters(texts.join("\n"));
  const wordless = texts.filter((text) => !hasWord(text, letters) && !DECORATION.test(text));
  // Rows may be trimmed, so of two lengths that are equally common, the longer is taken.
  const length = commonest(
    (wordless.length * 4 > texts.length ? wordless : texts).map((text) => text.length).sort((a, b) => b - a),
  );
  const usual = texts.filter((text) => text.length === length).map(inkOf);
  // The maze is made of the characters that two lines of the usual length share.
  const [seen, symbols] = [new Set<string>(), new Set(`#.01SEG${given}`)];
  for (const ink of usual) for (const char of new Set(ink)) (seen.has(char) ? symbols : seen).add(char);
  // These could be letters of a title, or its underline. They are cells if most lines have them.
  for (const char of "XO*") {
    if (texts.filter((text) => text.includes(char)).length > Math.max(1, texts.length / 2)) symbols.add(char);
  }
  const wholeRow = "1".repeat(Math.max(3, ...usual.map((ink) => ink.length)));
  const width = commonest(texts.map((text) => (/[,;\t\d]/.test(text) ? cellsOf(text).length : 0)));

  const couldBeRow = (line: Span): boolean => {
    const [text, ink] = [line.text.trim(), inkOf(line.text)];
    const strange = ink.filter((char) => !symbols.has(char)).join("");
    if (isBlank(line) || (strange !== "" && DECORATION.test(text))) return false;
    if (!/\p{L}/u.test(strange) || strange.length * 2 < ink.length) return true;
    const cells = cellsOf(text);
    if (width > 1 && cells.length === width && cells.filter((cell) => symbols.has(cell)).length * 2 >= width)
      return true;
    // The two marks may make a short row look like a word, as in `sxe`.
    if (text.length === length && (strange.length <= 2 || !WORD.test(text))) return true;
    if (!WORD.test(text)) return /^\p{L}+$/u.test(strange);
    return ink.reduce((known, char) => known + Number(symbols.has(char)), "").includes(wholeRow);
  };
  const [first, last] = [lines.findIndex(couldBeRow), lines.findLastIndex(couldBeRow)];
  return first < 0 ? lines : lines.filter((line, i) => (i >= first && i <= last) || isBlank(line));
}
