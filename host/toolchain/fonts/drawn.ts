// Reads the project's own format: glyphs drawn as text, in strips.
import { InputError, withErrorPrefix } from "../../base/errors.js";
import { parseInteger } from "../../base/numbers.js";
import { quote } from "../../base/printable.js";
import { refuse, SPACE, type Typeface, UNKNOWN } from "./typeface.js";

/** Within these, a glyph's size fits in the one byte of it that a ROM without BDF fonts reads. */
const MAX_HEIGHT = 48;
const MAX_WIDTH = 32;
const NAMED_CODES = new Map([
  ["space", SPACE],
  ["unknown", UNKNOWN],
]);

interface Line {
  number: number;
  words: string[];
}

export function parseDrawnFont(text: string): Typeface {
  const lines = text
    .split("\n")
    .map((line, index) => ({ number: index + 1, words: line.trim().split(/\s+/) }))
    .filter(({ words: [first] }) => first !== "" && !first.startsWith("//"));
  if (lines[0]?.words[0] === "STARTFONT") throw new InputError("this is a BDF font, so end its name in .bdf");
  const height = setting(lines[0], "height", MAX_HEIGHT);
  const baseline = setting(lines[1], "baseline", height);
  const font: Typeface = { height, baseline, glyphs: new Map() };
  for (let at = 2; at < lines.length; at += height + 1) {
    readStrip(lines[at], lines.slice(at + 1, at + 1 + height), font);
  }
  return font;
}

function setting(line: Line | undefined, name: string, max: number): number {
  if (line?.words[0] !== name)
    throw new InputError('a font starts with the lines "height N" and "baseline N"');
  return withErrorPrefix(`line ${line.number}`, () => parseInteger(line.words.slice(1).join(" "), 1, max));
}

function readStrip(heading: Line, rows: Line[], { height, baseline, glyphs }: Typeface): void {
  const [keyword, ...names] = heading.words;
  if (keyword !== "glyphs") refuse(heading, `expected "glyphs" and its characters, then ${height} rows`);
  if (rows.length < height) refuse(heading, `these glyphs have ${rows.length} of their ${height} rows`);
  for (const row of rows) {
    if (row.words.length !== names.length) refuse(row, `expected a row of each of ${names.length} glyphs`);
  }
  names.forEach((name, column) => {
    const code = codeOf(name);
    if (name.includes("\ufffd")) refuse(heading, "a character's name is not UTF-8; save the file as UTF-8");
    if (code === undefined)
      refuse(heading, `${quote(name)} is not one character, a code like U+00A0, "space" or "unknown"`);
    if (glyphs.has(code)) refuse(heading, `${quote(name)} is drawn twice`);
    const width = rows[0].words[column].length;
    if (width > MAX_WIDTH) refuse(rows[0], `${quote(name)} is wider than ${MAX_WIDTH} pixels`);
    const drawn = rows.map((row) => {
      const dots = row.words[column];
      if (dots.length !== width || /[^#.]/.test(dots))
        refuse(row, `${quote(name)} needs ${width} of "#" and "."`);
      return dots;
    });
    glyphs.set(code, () => ({ advance: width + 1, left: 0, top: baseline, rows: drawn }));
  });
}

function codeOf(name: string): number | undefined {
  if (/^U\+[\dA-F]{4,5}$/i.test(name)) return Number.parseInt(name.slice(2), 16);
  return /^\P{Cc}$/u.test(name) ? name.codePointAt(0) : NAMED_CODES.get(name);
}
