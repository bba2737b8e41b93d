import { SMALL_FONT } from "../fonts";
import { flash_read8 } from "../handset";
import { byteOf } from "../runtime/layout";
import { TextBuffer } from "../text-buffer";
import { FIRST_NON_ASCII, isContinuation } from "../utf8";
import { Anchor, anchorLeft, anchorTop } from "./anchor";
import { findVisible, origin, visible } from "./clip";
import {
  asciiGlyph,
  Font,
  findGlyph,
  glyphBytes,
  INK,
  INK_LEFT,
  INK_WIDTH,
  inkRows,
  overhangOf,
  rowsAboveLine,
  STRIP_WIDTH,
} from "./font";
import { pixelAddress, ROW_BYTES, toRgb565 } from "./screen";

const LONGEST_NUMBER = 11;

/** Draws one line. A character that the font lacks shows as a box. */
export function drawText(
  text: string,
  x: i32,
  y: i32,
  color: i32,
  font: Font = SMALL_FONT,
  anchor: i32 = 0,
): void {
  if (anchor & (Anchor.HCENTER | Anchor.RIGHT)) x -= anchorLeft(anchor, font.widthOf(text));
  y -= anchorTop(anchor, font.height, Anchor.BASELINE, font.baseline);
  drawGlyphs(text, 0, text.length, x, y, color, font);
}

export function drawNumber(
  value: i32,
  x: i32,
  y: i32,
  color: i32,
  font: Font = SMALL_FONT,
  anchor: i32 = 0,
): void {
  drawText(TextBuffer.reserve(LONGEST_NUMBER).clear().addNumber(value).text, x, y, color, font, anchor);
}

/** Draws part of `text` from its top left corner. */
export function drawGlyphs(text: string, start: i32, end: i32, x: i32, y: i32, color: i32, font: Font): void {
  const overhang = overhangOf(font);
  y -= rowsAboveLine(font);
  if (!findVisible(x - overhang, y, i32.MAX_VALUE, inkRows(font))) return;
  const pixel = toRgb565(color);
  const bytesEach = glyphBytes(font);
  const firstRow = INK + (visible.top - (y + origin.y)) * 2;
  const lastPen = visible.right + overhang;
  for (let i = start, pen = x + origin.x; i < end && pen < lastPen; i++) {
    const byte = byteOf(text, i);
    if (isContinuation(byte)) continue;
    const glyph = byte < FIRST_NON_ASCII ? asciiGlyph(font, bytesEach, byte) : findGlyph(font, text, i);
    let left = pen + <i8>flash_read8(glyph + INK_LEFT);
    pen += flash_read8(glyph);
    let row = glyph + firstRow;
    for (let width = flash_read8(glyph + INK_WIDTH); width > 0 && left < visible.right; ) {
      if (left + width > visible.left) inline.always(drawStrip(row, width, left, pixel));
      width -= STRIP_WIDTH;
      if (width <= 0) break;
      left += STRIP_WIDTH;
      row += inkRows(font) * 2;
    }
  }
}

function drawStrip(row: i32, width: i32, left: i32, pixel: i32): void {
  const shown = (-1 << max(0, visible.left - left)) & ~(-1 << min(STRIP_WIDTH, visible.right - left));
  const endRow = row + visible.height * 2;
  let line = pixelAddress(left, visible.top);
  do {
    let bits = flash_read8(row);
    if (width > 8) bits |= flash_read8(row + 1) << 8;
    bits &= shown;
    for (let at = line; bits !== 0; at += 8) {
      if (bits & 1) store<u16>(at, pixel);
      if (bits & 2) store<u16>(at + 2, pixel);
      if (bits & 4) store<u16>(at + 4, pixel);
      if (bits & 8) store<u16>(at + 6, pixel);
      bits >>= 4;
    }
    line += ROW_BYTES;
    row += 2;
  } while (row < endRow);
}
