import { flipped, type Picture, pictureOf, pixelsOf } from "../../../base/picture.js";
import { FLIP_X, FLIP_Y, type Frame, SWAP_AXES } from "./model.js";

export function transformedFrames(frames: Frame[], transform: number): Frame[] {
  const [flipsX, flipsY, swaps] = [FLIP_X, FLIP_Y, SWAP_AXES].map((bit) => (transform & bit) !== 0);
  return frames.map(({ picture, ms }) => ({ picture: flipped(picture, flipsX, flipsY, swaps), ms }));
}

/** Each new pixel takes the colour that lies under its centre. */
export function resized(picture: Picture, width: number, height: number): Picture {
  if (width === picture.width && height === picture.height) return picture;
  const from = pixelsOf(picture);
  const pixels = Uint32Array.from({ length: width * height }, (_, at) => {
    const column = Math.floor((((at % width) + 0.5) * picture.width) / width);
    const row = Math.floor(((Math.floor(at / width) + 0.5) * picture.height) / height);
    return from[row * picture.width + column];
  });
  return pictureOf(pixels, width);
}

/** Makes every pixel of the colour 0xRRGGBB transparent. */
export function clearColor({ data }: Picture, color: number): void {
  for (let at = 0; at < data.length; at += 4) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === color) data[at + 3] = 0;
  }
}

/** Whether any pixel is visibly neither solid nor clear, as in a shadow or a smoothed edge. */
export function isTranslucent({ data }: Picture): boolean {
  return data.some((value, at) => at % 4 === 3 && value > 0x10 && value < 0xf0);
}

/** What red, green, blue and opacity are multiplied by, each from 0 to 1. */
export type Tint = [number, number, number, number];

/** Lays `picture` over `canvas`, with its top left corner at `x`, `y`. */
export function drawOver(canvas: Picture, picture: Picture, x: number, y: number, tint: Tint): void {
  const [from, to] = [picture.data, canvas.data];
  for (let row = Math.max(0, y); row < Math.min(canvas.height, y + picture.height); row++) {
    for (let column = Math.max(0, x); column < Math.min(canvas.width, x + picture.width); column++) {
      const source = ((row - y) * picture.width + column - x) * 4;
      const target = (row * canvas.width + column) * 4;
      const over = (from[source + 3] / 255) * tint[3];
      if (over === 0) continue;
      const under = (to[target + 3] / 255) * (1 - over);
      for (let part = 0; part < 3; part++) {
        const mixed = from[source + part] * tint[part] * over + to[target + part] * under;
        to[target + part] = Math.round(mixed / (over + under));
      }
      to[target + 3] = Math.round((over + under) * 255);
    }
  }
}
