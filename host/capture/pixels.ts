import { type Picture, pictureOf, pixelsOf } from "../base/picture.js";

export const MAX_SCALE = 16;

/** Repeats each cell of a grid `scale` times across and down, into `target`. */
export function enlarge<T extends Uint8Array | Uint32Array>(
  cells: T,
  width: number,
  scale: number,
  target: T,
): T {
  const line = width * scale;
  let to = 0;
  for (let from = 0; from < cells.length; ) {
    const start = to;
    for (let x = 0; x < width; x++, from++) for (let i = 0; i < scale; i++) target[to++] = cells[from];
    for (let i = 1; i < scale; i++, to += line) target.copyWithin(to, start, start + line);
  }
  return target;
}

/** Each pixel becomes a square of `scale` by `scale`: nothing is blurred. */
export function scalePicture(picture: Picture, scale: number): Picture {
  if (scale === 1) return picture;
  const pixels = pixelsOf(picture);
  const target = new Uint32Array(pixels.length * scale * scale);
  return pictureOf(enlarge(pixels, picture.width, scale, target), picture.width * scale);
}
