import { PNG } from "pngjs";
import { startsWith } from "../base/bytes.js";
import { InputError, messageOf, within } from "../base/errors.js";
import { formatCount, MIB } from "../base/numbers.js";
import { MAX_PIXELS, type Picture } from "../base/picture.js";
import { printable } from "../base/text.js";
import { displayName, readBytes } from "./read.js";

export const MAX_PNG_BYTES = 32 * MIB;
const SIGNATURE = "\x89PNG\r\n\x1a\n";
const HEADER_BYTES = 33;
/** A chunk's length, type and checksum. */
const CHUNK_OVERHEAD = 12;

export function isPng(bytes: Uint8Array): boolean {
  return startsWith(bytes, SIGNATURE);
}

/** Decodes a PNG of any colour type. Its claimed size is checked before memory is spent on it. */
export function decodePng(bytes: Uint8Array): Picture {
  if (startsWith(bytes, "\xff\xd8\xff")) throw new InputError("this is a JPEG picture; save it as PNG");
  if (!isPng(bytes)) throw new InputError("this is not a PNG picture");
  if (bytes.length < HEADER_BYTES) throw new InputError("the PNG is cut short");
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  if (width * height === 0 || width * height > MAX_PIXELS) {
    throw new InputError(
      `the PNG claims ${width}x${height} pixels; a picture has from 1 to ${formatCount(MAX_PIXELS)}`,
    );
  }
  try {
    return { width, height, data: PNG.sync.read(withoutTrailer(file)).data };
  } catch (error) {
    throw new InputError(`the PNG is damaged (${printable(messageOf(error))})`);
  }
}

/** Some phones and editors put data of their own after the last chunk. Viewers ignore it; pngjs would refuse it. */
function withoutTrailer(file: Buffer): Buffer {
  for (let at = SIGNATURE.length; at + CHUNK_OVERHEAD <= file.length; ) {
    const end = at + CHUNK_OVERHEAD + file.readUInt32BE(at);
    if (file.toString("latin1", at + 4, at + 8) === "IEND") return file.subarray(0, end);
    at = end;
  }
  return file;
}

export function readPng(path: string): Picture {
  const bytes = readBytes(path, MAX_PNG_BYTES, "a picture");
  return within(displayName(path), () => decodePng(bytes));
}

/** The same picture always gives the same bytes. */
export function encodePng({ width, height, data }: Picture): Uint8Array {
  // A real PNG object would stay alive until the event loop turns, so a loop of captures would pile up.
  const png = { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) } as PNG;
  // Pixel art repeats rows, so "up" filtering alone beats trying every filter, in size and in time.
  return PNG.sync.write(png, { filterType: 2, deflateStrategy: 0, deflateLevel: 6 });
}
