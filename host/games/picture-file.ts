import { InputError } from "../base/errors.js";
import { memoize } from "../base/memoize.js";
import type { Picture } from "../base/picture.js";
import { decodeJpeg, isJpeg } from "../files/jpeg.js";
import { decodePng, isPng } from "../files/png.js";

export function isPngOrJpeg(bytes: Uint8Array): boolean {
  return isPng(bytes) || isJpeg(bytes);
}

/** The window offers a dropped file to each game, and a large photograph takes seconds to decode. */
export const decodePicture = memoize((bytes: Uint8Array): Picture => {
  if (!isPngOrJpeg(bytes)) throw new InputError("this is not a PNG or JPEG picture");
  return isPng(bytes) ? decodePng(bytes) : decodeJpeg(bytes);
});
