// The form of a sprite; see assembly/sdk/graphics/sprite-format.ts.
import { InputError } from "../../base/errors.js";
import { MAX_ROM_BYTES } from "../../base/layout.js";
import { formatCount, formatSize } from "../../base/numbers.js";
import type { Picture } from "../../base/picture.js";

const HEADER_BYTES = 8;
const OPAQUE = -1;
const HAS_PALETTE = 1 << 31;
const ZERO_IS_TRANSPARENT = 0x1000;
const INDEX_BITS_SHIFT = 16;
const INDEX_BITS = [1, 2, 4, 8];
const LONGEST_SIDE = 0xffff;
/** A pixel that is less opaque than this is not drawn. */
export const HALF_OPAQUE = 128;
/** This stands for a transparent pixel among RGB565 colours. */
const TRANSPARENT = -1;

export function encodeSprite(picture: Picture): Uint8Array {
  const colors = colorsOf(picture, 16);
  const transparent = colors.includes(TRANSPARENT) ? freeColor(colors) : OPAQUE;
  const sprite = withHeader(picture, transparent, colors.length * 2);
  colors.forEach((color, i) => {
    // Only a picture with all 65,536 colours has to give one up; it gets the nearest blue.
    const stored = color < 0 ? transparent : color === transparent ? color ^ 1 : color;
    sprite.writeUInt16LE(stored, HEADER_BYTES + i * 2);
  });
  return sprite;
}

/** Uses as few bits for a pixel as its colours allow. No colour is changed to make them fewer. */
export function encodePaletteSprite(picture: Picture): Uint8Array {
  const colors = colorsOf(picture, 1);
  // Sorting puts transparency at index 0.
  const palette = Int32Array.from(new Set(colors)).sort();
  const bits = INDEX_BITS.find((bits) => palette.length <= 1 << bits);
  if (!bits) {
    throw new InputError(
      `it has ${formatCount(palette.length)} colours, with transparency, and a palette holds 256; use fewer, or leave out "palette"`,
    );
  }
  const holes = palette[0] === TRANSPARENT ? ZERO_IS_TRANSPARENT : 0;
  const format = HAS_PALETTE | (bits << INDEX_BITS_SHIFT) | holes | palette.length;
  const sprite = withHeader(picture, format, palette.length * 2 + Math.ceil((colors.length * bits) / 8));
  for (const [index, color] of palette.entries())
    sprite.writeUInt16LE(Math.max(0, color), HEADER_BYTES + index * 2);
  const indexOf = new Map(Array.from(palette, (color, index) => [color, index]));
  const indices = sprite.subarray(HEADER_BYTES + palette.length * 2);
  colors.forEach((color, i) => {
    indices[(i * bits) >> 3] |= (indexOf.get(color) ?? 0) << ((i * bits) & 7);
  });
  return sprite;
}

/** Whether none of its pixels would be drawn. */
export function isBlank({ data }: Picture): boolean {
  return data.every((value, i) => i % 4 !== 3 || value < HALF_OPAQUE);
}

/** Refuses a picture that could not fit in a ROM at `leastBits` for each pixel. */
function colorsOf({ width, height, data }: Picture, leastBits: number): Int32Array {
  const pixels = width * height;
  if ((pixels * leastBits) / 8 > MAX_ROM_BYTES || Math.max(width, height) > LONGEST_SIDE) {
    const limit = `a ROM is at most ${formatSize(MAX_ROM_BYTES)}, and a side at most ${LONGEST_SIDE}`;
    throw new InputError(
      `${width}x${height} pixels${leastBits === 16 ? " of two bytes each" : ""} are too many: ${limit}`,
    );
  }
  return Int32Array.from({ length: pixels }, (_, i) => {
    const [red, green, blue, alpha] = data.subarray(i * 4, i * 4 + 4);
    return alpha < HALF_OPAQUE ? TRANSPARENT : ((red >> 3) << 11) | ((green >> 2) << 5) | (blue >> 3);
  });
}

function withHeader({ width, height }: Picture, format: number, bytes: number): Buffer {
  const sprite = Buffer.alloc(HEADER_BYTES + bytes);
  sprite.writeUInt16LE(width, 0);
  sprite.writeUInt16LE(height, 2);
  sprite.writeInt32LE(format, 4);
  return sprite;
}

/** The lowest colour that the picture does not use, to stand for transparency. */
function freeColor(colors: Int32Array): number {
  const used = new Set(colors);
  let color = 0;
  while (used.has(color)) color++;
  return color & 0xffff;
}
