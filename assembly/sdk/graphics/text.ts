import { SMALL_FONT } from "../fonts";
import { flash_read8 } from "../handset";
import { byteOf } from "../runtime/layout";
import { TextBuffer } from "../text-buffer";
import { Anchor, anchorLeft, anchorTop } from "./anchor";
import { findVisible, origin, visible } from "./clip";
import { Font, glyphAddress, glyphBytes, isDrawn } from "./font";
import { pixelAddress, ROW_BYTES, toRgb565 } from "./screen";

const LONGEST_NUMBER = 11;

/** Draws one line. A character outside printable ASCII shows as a box. */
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
  if (!findVisible(x, y, i32.MAX_VALUE, font.height)) return;
  const pixel = toRgb565(color);
  const bytesEach = glyphBytes(font);
  const firstRow = 2 + (visible.top - (y + origin.y)) * 2;
  let pen = x + origin.x;
  for (let i = start; i < end && pen < visible.right; i++) {
    const byte = byteOf(text, i);
    if (!isDrawn(byte)) continue;
    const glyph = glyphAddress(font, bytesEach, byte);
    const advance = flash_read8(glyph);
    if (pen + advance > visible.left) inline.always(drawGlyph(glyph + firstRow, advance - 1, pen, pixel));
    pen += advance;
  }
}

function drawGlyph(row: i32, width: i32, pen: i32, pixel: i32): void {
  const shown = (-1 << max(0, visible.left - pen)) & ~(-1 << min(width, visible.right - pen));
  const endRow = row + visible.height * 2;
  let line = pixelAddress(pen, visible.top);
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
