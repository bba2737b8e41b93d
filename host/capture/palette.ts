import { nearestColorIndex, quantize, type Rgb } from "gifenc/dist/gifenc.esm.js";

/** A GIF's pixel is either wholly transparent, which is this value, or opaque. */
export const CLEAR = 0;
const OPAQUE = 0xff000000;

export function rgbOf(pixel: number): Rgb {
  return [pixel & 0xff, (pixel >> 8) & 0xff, (pixel >> 16) & 0xff];
}

export function withoutBlending(pixels: Uint32Array): Uint32Array {
  const result = new Uint32Array(pixels.length);
  for (let i = 0; i < pixels.length; i++) result[i] = pixels[i] >>> 31 ? pixels[i] | OPAQUE : CLEAR;
  return result;
}

/** Pixels as indices into their own colours, or null if they have more than a GIF's 256. */
export function indexColours(pixels: Uint32Array): { indices: Uint8Array; colours: number[] } | null {
  const found = new Map<number, number>();
  const indices = new Uint8Array(pixels.length);
  for (let i = 0; i < pixels.length; i++) {
    if (i > 0 && pixels[i] === pixels[i - 1]) indices[i] = indices[i - 1];
    else {
      const index = found.get(pixels[i]) ?? found.size;
      if (index === 256) return null;
      if (index === found.size) found.set(pixels[i], index);
      indices[i] = index;
    }
  }
  return { indices, colours: [...found.keys()] };
}

/** Chooses `count` colours that suit `sample`, and returns a function that redraws pixels in them. */
export function colourReducer(sample: Uint32Array, count: number): (pixels: Uint32Array) => Uint32Array {
  const palette = quantize(new Uint8Array(sample.filter((pixel) => pixel !== CLEAR).buffer), count);
  const nearest = new Map<number, number>([[CLEAR, CLEAR]]);
  return (pixels) =>
    pixels.map((pixel) => {
      let chosen = nearest.get(pixel);
      if (chosen === undefined) {
        const [red, green, blue] = palette[nearestColorIndex(palette, rgbOf(pixel))];
        chosen = (OPAQUE | (blue << 16) | (green << 8) | red) >>> 0;
        nearest.set(pixel, chosen);
      }
      return chosen;
    });
}
