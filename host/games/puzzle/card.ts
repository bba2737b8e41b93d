import { InputError } from "../../base/errors.js";
import { formatSize } from "../../base/numbers.js";
import { decodePicture } from "../picture-file.js";
import { cardOf } from "./encode-card.js";
import { MAX_BOARD_FILE_BYTES } from "./read.js";

/** How PNG, JPEG, GIF, WebP and BMP files begin. The last three are known only so as to be refused clearly. */
const PICTURE_SIGNATURE = /^(\x89PNG|\xff\xd8\xff|GIF8|RIFF|BM)/;

export function looksLikePicture(bytes: Uint8Array): boolean {
  return PICTURE_SIGNATURE.test(String.fromCharCode(...bytes.subarray(0, 4)));
}

/** The puzzle's card for a user's file: a picture, or one board as text. */
export function cardFromFile(bytes: Uint8Array): Uint8Array {
  if (looksLikePicture(bytes)) return cardOf(decodePicture(bytes));
  if (bytes.length > MAX_BOARD_FILE_BYTES) {
    throw new InputError(`a file of boards is at most ${formatSize(MAX_BOARD_FILE_BYTES)}`);
  }
  return cardOf(bytes);
}
