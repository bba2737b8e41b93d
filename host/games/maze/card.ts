import { decodePicture, isPngOrJpeg } from "../picture-file.js";
import { cardOf, type Warn } from "./card-format.js";
import { draftOf, type MazeDraft } from "./draft.js";

/** Turns a user's maze, as text or as a picture, into a card for the maze ROM. */
export function cardFromFile(bytes: Uint8Array, warn?: Warn): Uint8Array {
  return cardOf(isPngOrJpeg(bytes) ? decodePicture(bytes) : bytes, warn);
}

export function draftFromFile(bytes: Uint8Array): MazeDraft | null {
  return draftOf(isPngOrJpeg(bytes) ? decodePicture(bytes) : bytes);
}
