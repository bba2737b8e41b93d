// Reads the Bitmap Distribution Format, versions 2.1 and 2.2. Each line is a keyword and its values: first those
// of the whole font, then each glyph's, between STARTCHAR and ENDCHAR.
import { InputError } from "../../base/errors.js";
import { quote } from "../../base/printable.js";
import { charsetNamed, UNICODE } from "./charsets.js";
import { type Glyph, inkExtent, refuse, SPACE, type Typeface, UNKNOWN } from "./typeface.js";

/** A glyph's measures each take a signed byte in flash. */
const LARGEST_MEASURE = 127;
const LAST_CODE_POINT = 0x10ffff;

interface Line {
  number: number;
  keyword: string;
  values: string;
}

/** The lines of the font's header, or of one glyph, by keyword. */
type Fields = Map<string, Line>;

export function parseBdf(text: string): Typeface {
  const lines = linesOf(text);
  if (lines.next().value?.keyword !== "STARTFONT") {
    throw new InputError("this is not a BDF font, which starts with STARTFONT; pcf2bdf and otf2bdf make one");
  }
  const header: Fields = new Map();
  let line = lines.next().value;
  for (; line && !["STARTCHAR", "ENDFONT"].includes(line.keyword); line = lines.next().value) {
    header.set(line.keyword, line);
  }
  const charsetName = charsetOf(header);
  const charset = charsetNamed(charsetName);
  const glyphs: Typeface["glyphs"] = new Map();
  let count = 0;
  for (; line && line.keyword !== "ENDFONT"; line = lines.next().value, count++) {
    if (line.keyword !== "STARTCHAR")
      refuse(line, `expected STARTCHAR or ENDFONT, not ${quote(line.keyword)}`);
    const { code, glyph } = readGlyph(line, lines, header);
    // A glyph that has no place in the font's character set has the code -1.
    if (code >= 0) for (const point of (charset ?? UNICODE)(code)) glyphs.set(point, glyph);
  }
  // Many published fonts have no ENDFONT, so only a missing glyph shows that a file is incomplete.
  const promised = Number(header.get("CHARS")?.values);
  if (!line && count < promised) {
    throw new InputError(`the font is cut short: it has ${count} of its ${promised} glyphs, and no ENDFONT`);
  }
  return { ...withLineMetrics(header, glyphs), unknownCharset: charset ? undefined : charsetName };
}

function* linesOf(text: string): Generator<Line, undefined> {
  for (const [index, line] of text.split("\n").entries()) {
    const [, keyword, values] = /^(\S*)\s*(.*)/s.exec(line.trim()) as string[];
    if (keyword !== "" && keyword !== "COMMENT") yield { number: index + 1, keyword, values };
  }
}

/** The character set is named in the font's properties, or else at the end of its name, if that has X's fields. */
function charsetOf(header: Fields): string {
  const [registry, encoding] = ["CHARSET_REGISTRY", "CHARSET_ENCODING"].map((name) =>
    header.get(name)?.values.replaceAll('"', ""),
  );
  if (registry) return `${registry}-${encoding ?? ""}`;
  const fields = header.get("FONT")?.values.replaceAll('"', "").split("-") ?? [];
  return fields.length > 13 ? fields.slice(-2).join("-") : "";
}

function readGlyph(start: Line, lines: Iterator<Line, undefined>, header: Fields) {
  const fields: Fields = new Map();
  const bitmap: Line[] = [];
  for (let line = lines.next().value; line?.keyword !== "ENDCHAR"; line = lines.next().value) {
    if (!line || line.keyword === "STARTCHAR") refuse(start, "this glyph has no ENDCHAR");
    if (fields.has("BITMAP")) bitmap.push(line);
    else fields.set(line.keyword, line);
  }
  const field = (keyword: string, shared?: Line): Line =>
    fields.get(keyword) ?? shared ?? refuse(start, `this glyph has no ${keyword}`);
  const [code] = integers(field("ENCODING"), 1, LAST_CODE_POINT);
  const glyph = (): Glyph => {
    const [width, height, left, bottom] = integers(field("BBX"), 4, LARGEST_MEASURE);
    const [advance] = integers(field("DWIDTH", header.get("DWIDTH")), 1, LARGEST_MEASURE);
    if (Math.min(width, height, advance) < 0) refuse(start, "this glyph's size or DWIDTH is negative");
    if (width > 0 && bitmap.length !== height) {
      refuse(field("BITMAP"), `BBX promises ${height} rows, and there are ${bitmap.length}`);
    }
    return { advance, left, top: bottom + height, rows: bitmap.map((line) => dotsOf(line, width)) };
  };
  return { code, glyph };
}

/** A row is hexadecimal, with the leftmost pixel in the highest bit, and padded on the right. */
function dotsOf(line: Line, width: number): string {
  const digits = line.keyword;
  if (!/^[\da-f]+$/i.test(digits) || line.values !== "" || digits.length * 4 < width) {
    refuse(line, `expected ${width} pixels in hexadecimal`);
  }
  const isInk = (x: number) => Number.parseInt(digits[x >> 2], 16) & (8 >> (x & 3));
  return Array.from({ length: width }, (_, x) => (isInk(x) ? "#" : ".")).join("");
}

function withLineMetrics(header: Fields, glyphs: Typeface["glyphs"]): Typeface {
  if (glyphs.size === 0) throw new InputError("the font has no glyph with a character's code");
  // Some tools write shades of grey, and say so in a fourth value of SIZE.
  const depth = header.get("SIZE")?.values.split(/\s+/)[3] ?? header.get("BITS_PER_PIXEL")?.values ?? "1";
  if (depth !== "1") throw new InputError("the font has shades of grey; save it with one bit a pixel");
  // The bounding box holds even the rarest glyph, so it is only a last resort.
  const fromBox = (): [number, number] => {
    const box = header.get("FONTBOUNDINGBOX");
    if (!box) throw new InputError("the font has neither FONT_ASCENT and FONT_DESCENT nor a FONTBOUNDINGBOX");
    const [, height, , bottom] = integers(box, 4, 2 ** 16);
    return [height + bottom, -bottom];
  };
  let [above, below] = ["FONT_ASCENT", "FONT_DESCENT"].map((name, side) => {
    const line = header.get(name);
    return Math.max(0, line ? integers(line, 1, 2 ** 16)[0] : fromBox()[side]);
  });
  for (let code = SPACE; code < UNKNOWN; code++) {
    const glyph = glyphs.get(code)?.();
    if (!glyph) continue;
    above = Math.max(above, inkExtent(glyph).above);
    below = Math.max(below, inkExtent(glyph).below);
  }
  // Fonts of icons give both measures as 0, and may have no ASCII to go by.
  if (above + below === 0) [above, below] = fromBox().map((rows) => Math.max(0, rows));
  const height = above + below;
  if (height < 1 || height > LARGEST_MEASURE) {
    throw new InputError(`the font's lines are ${height} pixels high; they must be 1 to ${LARGEST_MEASURE}`);
  }
  // The font's own DEFAULT_CHAR is mostly blank, which would hide that a character is missing.
  glyphs.set(UNKNOWN, () => emptyBox(Math.max(3, (above * 3) >> 2)));
  // A font in a Chinese or Japanese character set has no ASCII at all.
  if (!glyphs.has(SPACE))
    glyphs.set(SPACE, () => ({ advance: Math.ceil(height / 3), left: 0, top: 0, rows: [] }));
  return { height, baseline: above, glyphs };
}

function emptyBox(height: number): Glyph {
  const width = Math.max(3, height >> 1);
  const [edge, side] = ["#".repeat(width), `#${".".repeat(width - 2)}#`];
  return { advance: width + 1, left: 0, top: height, rows: [edge, ...Array(height - 2).fill(side), edge] };
}

/** The first `count` of a line's values. */
function integers(line: Line, count: number, largest: number): number[] {
  const words = line.values.split(/\s+/).slice(0, count);
  if (words.length < count || !words.every((word) => /^[-+]?\d+$/.test(word))) {
    refuse(line, `${line.keyword} needs ${count === 1 ? "a whole number" : `${count} whole numbers`}`);
  }
  const values = words.map(Number);
  if (values.some((value) => Math.abs(value) > largest))
    refuse(line, `${line.keyword} goes beyond ${largest}`);
  return values;
}
