import type { Picture } from "../../../base/picture.js";
import { FLIP_X, FLIP_Y, SWAP_AXES } from "./model.js";

export function transformed(picture: Picture, transform: number): Picture {
  if (transform === 0) return picture;
  const { width, height } = picture;
  const swaps = (transform & SWAP_AXES) !== 0;
  return sampled(picture, swaps ? height : width, swaps ? width : height, (x, y) => {
    const [column, row] = swaps ? [y, x] : [x, y];
    return [transform & FLIP_X ? width - 1 - column : column, transform & FLIP_Y ? height - 1 - row : row];
  });
}

/** Each new pixel takes the colour that lies under its centre. */
export function resized(picture: Picture, width: number, height: number): Picture {
  if (width === picture.width && height === picture.height) return picture;
  return sampled(picture, width, height, (x, y) => [
    Math.floor(((x + 0.5) * picture.width) / width),
    Math.floor(((y + 0.5) * picture.height) / height),
  ]);
}

function sampled(
  picture: Picture,
  width: number,
  height: number,
  sourceOf: (x: number, y: number) => [number, number],
): Picture {
  const data = new Uint8Array(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [column, row] = sourceOf(x, y);
      const from = (row * picture.width + column) * 4;
      data.set(picture.data.subarray(from, from + 4), (y * width + x) * 4);
    }
  }
  return { width, height, data };
}

/** Makes every pixel of the colour 0xRRGGBB transparent. */
export function clearColor({ data }: Picture, color: number): void {
  for (let at = 0; at < data.length; at += 4) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === color) data[at + 3] = 0;
  }
}

/** Whether much of it is neither solid nor clear, as in a shadow. A smoothed edge is not enough. */
export function isTranslucent({ data, width, height }: Picture): boolean {
  let count = 0;
  for (let at = 3; at < data.length; at += 4) if (data[at] > 0x10 && data[at] < 0xf0) count++;
  return count * 4 >= width * height;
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
