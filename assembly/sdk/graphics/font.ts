import { flash_read8 } from "../handset";
import { HAS_BDF_FONTS } from "../runtime/constants";
import { byteOf } from "../runtime/layout";
import { codePointAt, FIRST_NON_ASCII, isContinuation } from "../utf8";

// A font in flash is a header with these fields, then a glyph for each character from the space to the box that
// stands for unknown ones. Those glyphs all have one size, so that ASCII needs no search. Other characters
// have an index: a sorted list of code points, each with its glyph's address. Wide numbers take three bytes.
const HEIGHT = 0;
const BASELINE = 1;
const ASCII_GLYPH_BYTES = 2;
const OVERHANG = 4;
const ROWS_ABOVE_LINE = 5;
const INK_ROWS = 6;
const INDEX_ADDRESS = 7;
const INDEX_LENGTH = 10;
const HEADER_BYTES = 13;
const INDEX_ENTRY_BYTES = 6;

// A glyph has a byte for how far the pen advances, and two that place its ink: how far right of the pen it
// starts, and its width. The ink follows in strips 16 pixels wide: a 16-bit word for each row, with the leftmost
// pixel in the lowest bit. In a BDF font, ink may reach beyond the line and beyond the advance.
export const INK_LEFT = 1;
export const INK_WIDTH = 2;
export const INK = 3;
export const STRIP_WIDTH = 16;

const SPACE = 32;
const UNKNOWN = 127;

/** A bitmap font in flash. */
@unmanaged
export class Font {
  /** The distance from one line to the next. */
  get height(): i32 {
    return flash_read8(changetype<i32>(this) + HEIGHT);
  }

  /** The rows of a line that lie above the baseline. */
  get baseline(): i32 {
    return flash_read8(changetype<i32>(this) + BASELINE);
  }

  /** The distance from where `text` starts to just past its last pixel. */
  widthOf(text: string): i32 {
    return HAS_BDF_FONTS ? reachOf(this, text) : max(0, advanceOver(this, text, 0, text.length) - 1);
  }
}

export function glyphBytes(font: Font): i32 {
  const address = changetype<i32>(font) + ASCII_GLYPH_BYTES;
  return HAS_BDF_FONTS ? flash_read8(address) | (flash_read8(address + 1) << 8) : flash_read8(address);
}

/** How many of the rows that each glyph has lie above the top of the line. */
export function rowsAboveLine(font: Font): i32 {
  return HAS_BDF_FONTS ? flash_read8(changetype<i32>(font) + ROWS_ABOVE_LINE) : 0;
}

export function inkRows(font: Font): i32 {
  return flash_read8(changetype<i32>(font) + INK_ROWS);
}

/** The furthest that any glyph's ink reaches to the left of the pen. */
export function overhangOf(font: Font): i32 {
  return flash_read8(changetype<i32>(font) + OVERHANG);
}

export function asciiGlyph(font: Font, bytesEach: i32, byte: i32): i32 {
  return changetype<i32>(font) + HEADER_BYTES + <i32>min<u32>(byte - SPACE, UNKNOWN - SPACE) * bytesEach;
}

/** The glyph of the character beyond ASCII that starts at `index`, by a binary search. */
export function findGlyph(font: Font, text: string, index: i32): i32 {
  const code = codePointAt(text, index);
  const entries = read24(changetype<i32>(font) + INDEX_ADDRESS);
  for (let low = 0, high = read24(changetype<i32>(font) + INDEX_LENGTH); low < high; ) {
    const middle = (low + high) >> 1;
    const entry = entries + middle * INDEX_ENTRY_BYTES;
    const found = read24(entry);
    if (found === code) return read24(entry + 3);
    if (found < code) low = middle + 1;
    else high = middle;
  }
  return asciiGlyph(font, glyphBytes(font), UNKNOWN);
}

/** How far the pen moves over part of `text`. */
export function advanceOver(font: Font, text: string, start: i32, end: i32): i32 {
  const bytesEach = glyphBytes(font);
  let advance = 0;
  for (let i = start; i < end; i++) {
    const byte = byteOf(text, i);
    if (byte < FIRST_NON_ASCII) advance += flash_read8(asciiGlyph(font, bytesEach, byte));
    else if (!isContinuation(byte)) advance += flash_read8(findGlyph(font, text, i));
  }
  return advance;
}

/** Most glyphs end in a blank column, which does not count. Others have ink up to the next glyph, or beyond it. */
function reachOf(font: Font, text: string): i32 {
  const bytesEach = glyphBytes(font);
  let pen = 0;
  let reach = 0;
  for (let i = 0, length = text.length; i < length; i++) {
    const byte = byteOf(text, i);
    if (isContinuation(byte)) continue;
    const glyph = byte < FIRST_NON_ASCII ? asciiGlyph(font, bytesEach, byte) : findGlyph(font, text, i);
    reach = max(reach, pen + <i8>flash_read8(glyph + INK_LEFT) + flash_read8(glyph + INK_WIDTH));
    pen += flash_read8(glyph);
  }
  return max(reach, pen - 1);
}

function read24(address: i32): i32 {
  return flash_read8(address) | (flash_read8(address + 1) << 8) | (flash_read8(address + 2) << 16);
}
