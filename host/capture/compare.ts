import { type Picture, pictureOf, pixelsOf } from "../base/picture.js";

const MAGENTA = 0xffff00ff;

export interface PictureDifference {
  differing: number;
  /** Magenta where the pictures differ, over a faded copy of what they share. */
  picture: Picture;
}

/** Compares exactly, from the top left corner. A pixel that only one picture has counts as differing. */
export function comparePictures(actual: Picture, expected: Picture): PictureDifference {
  const [ours, theirs] = [pixelsOf(actual), pixelsOf(expected)];
  const width = Math.min(actual.width, expected.width);
  const height = Math.min(actual.height, expected.height);
  // The map has the capture's size, so that an oddly shaped reference cannot make it huge.
  const map = new Uint32Array(ours.length).fill(MAGENTA);
  let same = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const pixel = visible(ours[y * actual.width + x]);
      if (pixel !== visible(theirs[y * expected.width + x])) continue;
      map[y * actual.width + x] = faded(pixel);
      same++;
    }
  }
  const differing = ours.length + theirs.length - width * height - same;
  return { differing, picture: pictureOf(map, actual.width) };
}

/** PNG optimisers rewrite the colour under a transparent pixel. */
function visible(pixel: number): number {
  return pixel >>> 24 === 0 ? 0 : pixel;
}

function faded(pixel: number): number {
  if (pixel === 0) return 0;
  const brightness = ((pixel & 0xff) + 2 * ((pixel >> 8) & 0xff) + ((pixel >> 16) & 0xff)) >> 2;
  return 0xff000000 | ((192 + (brightness >> 2)) * 0x010101);
}
