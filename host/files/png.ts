import { PNG } from "pngjs";
import { startsWith } from "../base/bytes.js";
import { InputError } from "../base/errors.js";
import { MIB } from "../base/numbers.js";
import type { Picture } from "../base/picture.js";
import { checkPng, damagedPng, PNG_SIGNATURE } from "./png-check.js";
import { errorCode } from "./problems.js";
import { parseFile } from "./read.js";

export const MAX_PNG_BYTES = 32 * MIB;

export function isPng(bytes: Uint8Array): boolean {
  return startsWith(bytes, PNG_SIGNATURE);
}

/** Decodes a PNG of any colour type. Its claimed size is checked before memory is spent on it. */
export function decodePng(bytes: Uint8Array): Picture {
  if (startsWith(bytes, "\xff\xd8\xff")) throw new InputError("this is a JPEG picture; save it as PNG");
  if (!isPng(bytes)) throw new InputError("this is not a PNG picture");
  const file = checkPng(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  try {
    const { width, height, data } = PNG.sync.read(file);
    return { width, height, data };
  } catch (error) {
    if (!isDecodeError(error)) throw error;
    throw damagedPng("a part of it fails its checksum or breaks the format's rules");
  }
}

/** On a damaged file pngjs throws a plain `Error`, fails an assertion or reads past a chunk. Anything else is a bug. */
function isDecodeError(error: unknown): boolean {
  const isPlain = error instanceof Error && error.name === "Error";
  return (
    isPlain || ["ERR_ASSERTION", "ERR_OUT_OF_RANGE", "ERR_BUFFER_OUT_OF_BOUNDS"].includes(errorCode(error))
  );
}

export function readPng(path: string): Picture {
  return parseFile(path, MAX_PNG_BYTES, "a picture", decodePng);
}

/** The bytes come from Node's own zlib, so another version of Node may pack the same pixels differently. */
export function encodePng({ width, height, data }: Picture): Uint8Array {
  // A real PNG object would stay alive until the event loop turns, so a loop of captures would pile up.
  const png = { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) } as PNG;
  // Pixel art repeats rows, so "up" filtering alone beats trying every filter, in size and in time.
  return PNG.sync.write(png, { filterType: 2, deflateStrategy: 0, deflateLevel: 6 });
}
