// The form of a font in flash; see assembly/sdk/graphics/font.ts.
import { InputError } from "../../base/errors.js";
import { type Glyph, inkExtent, SPACE, type Typeface, UNKNOWN } from "./typeface.js";

const ASCII_GLYPH_BYTES = 2;
const OVERHANG = 4;
const INDEX_ADDRESS = 7;
const INDEX_LENGTH = 10;
const HEADER_BYTES = 13;
const INDEX_ENTRY_BYTES = 6;
const WIDE_NUMBER_BYTES = 3;
const INK_LEFT = 1;
const STRIP_WIDTH = 16;
const FURTHEST_INK = 127;
const MOST_INK_ROWS = 255;

const BLANK: Glyph = { advance: 2, left: 0, top: 0, rows: [] };

/** The rows that are stored of every glyph: the line's, and any more that ink reaches. */
interface Band {
  above: number;
  rows: number;
}

/**
 * Packs a font's ASCII, and those of `codes` that it has. `store` puts bytes in flash and gives their address.
 * Returns the font's address.
 */
export function encodeFont(font: Typeface, codes: number[], store: (bytes: Uint8Array) => number): number {
  const glyphOf = (code: number) => (font.glyphs.get(code) ?? font.glyphs.get(UNKNOWN))?.() ?? BLANK;
  const ascii = Array.from({ length: UNKNOWN + 1 - SPACE }, (_, index) => glyphOf(SPACE + index));
  const indexed = [...new Set(codes)].filter((code) => code > UNKNOWN && font.glyphs.has(code));
  const glyphs = [...ascii, ...indexed.sort((a, b) => a - b).map(glyphOf)];
  const band = bandOf(font, glyphs);
  const encoded = glyphs.map((glyph) => encodeGlyph(glyph, band));
  const overhang = encoded.reduce((furthest, glyph) => Math.max(furthest, -glyph.readInt8(INK_LEFT)), 0);
  const others = encoded.splice(ascii.length);

  const bytesEach = Math.max(...encoded.map(({ length }) => length));
  const table = Buffer.alloc(HEADER_BYTES + encoded.length * bytesEach);
  table.set([font.height, font.baseline]);
  table.writeUInt16LE(bytesEach, ASCII_GLYPH_BYTES);
  table.set([overhang, band.above - font.baseline, band.rows], OVERHANG);
  table.writeUIntLE(storeIndex(indexed, others, store), INDEX_ADDRESS, WIDE_NUMBER_BYTES);
  table.writeUIntLE(indexed.length, INDEX_LENGTH, WIDE_NUMBER_BYTES);
  for (const [index, glyph] of encoded.entries()) table.set(glyph, HEADER_BYTES + index * bytesEach);
  return store(table);
}

function bandOf({ height, baseline }: Typeface, glyphs: Glyph[]): Band {
  let [above, below] = [baseline, height - baseline];
  for (const extent of glyphs.map(inkExtent)) {
    above = Math.max(above, extent.above);
    below = Math.max(below, extent.below);
  }
  if (above + below > MOST_INK_ROWS) throw new InputError(`its glyphs span over ${MOST_INK_ROWS} rows`);
  return { above, rows: above + below };
}

/** Stores the glyphs beyond ASCII and their index, and returns the address of the index. */
function storeIndex(codes: number[], glyphs: Buffer[], store: (bytes: Uint8Array) => number): number {
  const index = Buffer.alloc(codes.length * INDEX_ENTRY_BYTES);
  let address = store(Buffer.concat(glyphs));
  for (const [nth, code] of codes.entries()) {
    index.writeUIntLE(code, nth * INDEX_ENTRY_BYTES, WIDE_NUMBER_BYTES);
    index.writeUIntLE(address, nth * INDEX_ENTRY_BYTES + WIDE_NUMBER_BYTES, WIDE_NUMBER_BYTES);
    address += glyphs[nth].length;
  }
  return store(index);
}

/** Blank columns at the sides are left out. */
function encodeGlyph({ advance, left, top, rows }: Glyph, band: Band): Buffer {
  const stored = Array.from({ length: band.rows }, (_, y) => rows[y - (band.above - top)] ?? "");
  const inked = stored.filter((row) => row.includes("#"));
  if (inked.length === 0) return Buffer.of(advance, 0, 0);
  const first = Math.min(FURTHEST_INK - left, ...inked.map((row) => row.indexOf("#")));
  const width = Math.max(...inked.map((row) => row.lastIndexOf("#"))) + 1 - first;
  const bytes = [advance, left + first, width];
  for (let x = first; x < first + width; x += STRIP_WIDTH) {
    for (const row of stored) {
      const bits = [...row.slice(x, x + STRIP_WIDTH)].reduce(
        (sum, dot, i) => sum | (Number(dot === "#") << i),
        0,
      );
      bytes.push(bits & 0xff, bits >> 8);
    }
  }
  return Buffer.from(bytes);
}
