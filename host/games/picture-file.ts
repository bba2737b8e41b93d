import { InputError } from "../base/errors.js";
import type { Picture } from "../base/picture.js";
import { decodeJpeg, isJpeg } from "../files/jpeg.js";
import { decodePng, isPng } from "../files/png.js";

/** The window offers a dropped file to each game, and a large photograph takes seconds to decode. */
const decoded = new WeakMap<Uint8Array, Picture>();

export function isPngOrJpeg(bytes: Uint8Array): boolean {
  return isPng(bytes) || isJpeg(bytes);
}

export function decodePicture(bytes: Uint8Array): Picture {
  if (!isPngOrJpeg(bytes)) throw new InputError("this is not a PNG or JPEG picture");
  const picture = decoded.get(bytes) ?? (isPng(bytes) ? decodePng(bytes) : decodeJpeg(bytes));
  decoded.set(bytes, picture);
  return picture;
}
