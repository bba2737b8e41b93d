import { type ImageMeta, imageMeta } from "image-meta";
import { decode } from "jpeg-js";
import { startsWith } from "../base/bytes.js";
import { InputError } from "../base/errors.js";
import { checkPixelCount, flipped, MAX_PIXELS, type Picture } from "../base/picture.js";

const START_OF_SCAN = Buffer.of(0xff, 0xda);
const END_OF_IMAGE = Buffer.of(0xff, 0xd9);
const ADOBE_SEGMENT = Buffer.from("\xff\xee\x00\x0eAdobe", "latin1");
const ADOBE_TRANSFORM_AT = 15;
/** A JPEG spends at least a bit on each block of 8x8 pixels. */
const MAX_PIXELS_PER_BYTE = 8 * 8 * 8;
/** What jpeg-js needs for the largest picture, with four colours at full resolution. */
const MAX_MEGABYTES = 1024;

export function isJpeg(bytes: Uint8Array): boolean {
  return startsWith(bytes, "\xff\xd8\xff");
}

/** Decodes a JPEG, and turns it upright. Its claimed size is checked before memory is spent on it. */
export function decodeJpeg(bytes: Uint8Array): Picture {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const { width = 0, height = 0, orientation = 1 } = readHeader(file);
  checkPixelCount("JPEG", width, height);
  const hasEnd = file.includes(END_OF_IMAGE, file.indexOf(START_OF_SCAN));
  if (!hasEnd || width * height > file.length * MAX_PIXELS_PER_BYTE) throw damaged("the file is cut short");
  return upright(readPixels(file), orientation);
}

function damaged(how: string): InputError {
  return new InputError(`the JPEG is damaged: ${how}`);
}

// Both libraries fail on bad data with errors of any class, and in words meant for their authors.

function readHeader(file: Buffer): ImageMeta {
  try {
    return imageMeta(file);
  } catch {
    throw damaged("its header cannot be read");
  }
}

function readPixels(file: Buffer): Picture {
  try {
    const limits = { maxResolutionInMP: MAX_PIXELS / 1e6, maxMemoryUsageInMB: MAX_MEGABYTES };
    const colorTransform = isPlainRgb(file) ? false : undefined;
    const { width, height, data } = decode(file, { useTArray: true, colorTransform, ...limits });
    return { width, height, data };
  } catch {
    throw new InputError("the JPEG is damaged, or of a rare kind such as lossless or arithmetic-coded");
  }
}

/** Adobe's segment can say that the colours are stored as they are, which jpeg-js overlooks for RGB. */
function isPlainRgb(file: Buffer): boolean {
  const at = file.indexOf(ADOBE_SEGMENT);
  return at >= 0 && file[at + ADOBE_TRANSFORM_AT] === 0;
}

/** EXIF's orientations 2 to 8 are the seven ways to flip a picture and to exchange its rows with its columns. */
function upright(stored: Picture, orientation: number): Picture {
  const flipsX = [2, 3, 7, 8].includes(orientation);
  const flipsY = [3, 4, 6, 7].includes(orientation);
  return flipped(stored, flipsX, flipsY, [5, 6, 7, 8].includes(orientation));
}
