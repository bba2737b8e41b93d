import { InputError } from "./errors.js";
import { formatCount } from "./numbers.js";

/** Pixels row by row, four bytes each: red, green, blue, alpha. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

/** The largest picture that a user may open. */
export const MAX_PIXELS = 32_000_000;

/** Refuses the size that a file's header claims, before memory is spent on it. */
export function checkPixelCount(format: "PNG" | "JPEG", width: number, height: number): void {
  if (width * height > 0 && width * height <= MAX_PIXELS) return;
  const limit = `a picture has from 1 to ${formatCount(MAX_PIXELS)}`;
  throw new InputError(`the ${format} claims ${width}x${height} pixels; ${limit}`);
}

/** A picture's pixels as one number each, red in the low byte. A view, where alignment allows one. */
export function pixelsOf({ data }: Picture): Uint32Array {
  const aligned = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

export function pictureOf(pixels: Uint32Array, width: number): Picture {
  const data = new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength);
  return { width, height: pixels.length / width, data };
}

/** Flips a picture, and then exchanges its rows with its columns, each only if asked. */
export function flipped(picture: Picture, flipsX: boolean, flipsY: boolean, exchanges: boolean): Picture {
  if (!flipsX && !flipsY && !exchanges) return picture;
  const { width, height } = picture;
  const from = pixelsOf(picture);
  const to = new Uint32Array(from.length);
  for (let row = 0, at = 0; row < height; row++) {
    const y = flipsY ? height - 1 - row : row;
    for (let column = 0; column < width; column++, at++) {
      const x = flipsX ? width - 1 - column : column;
      to[exchanges ? x * height + y : y * width + x] = from[at];
    }
  }
  return pictureOf(to, exchanges ? height : width);
}
