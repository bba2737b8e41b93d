// The card that the puzzle ROM reads (assembly/puzzle/card.ts). Free of Node, so that pages can make one too.
import { decodeText } from "../../base/decode-text.js";
import type { Picture } from "../../base/picture.js";
import { type Board, type Goal, goalNumber, MAX_SIDE } from "./board.js";
import { parseBoard } from "./read.js";
import { squarePicture } from "./square-picture.js";

const SIGNATURE = "PUZ";
const VERSION_AT = 3;
/** Then a byte each for width, height (both 0 without a board) and goal, and a spare one. */
const SHAPE_AT = 4;
const TILES_AT = 8;
/** A picture, if there is one, comes next: RGB565, row by row. */
const PICTURE_AT = 44;
const PICTURE_SIDE = 160;
/** A goal that has no name ends the card: for each tile, the blank first, its cell in the goal. */
const HOMES_BYTES = MAX_SIDE ** 2;

export function encodeCard({ board, goal = "last", picture }: CardContents): Uint8Array {
  const homes = typeof goal === "string" ? null : goal.tiles.map((_, tile) => goal.tiles.indexOf(tile));
  const homesAt = PICTURE_AT + (picture ? PICTURE_SIDE ** 2 * 2 : 0);
  const card = new Uint8Array(homesAt + (homes ? HOMES_BYTES : 0));
  card.set(new TextEncoder().encode(SIGNATURE));
  // Version 2 differs only in its goals. It is used only for those, so that older ROMs can read the other cards.
  card[VERSION_AT] = goal === "last" || goal === "first" ? 1 : 2;
  card.set([board?.width ?? 0, board?.height ?? 0, goalNumber(goal)], SHAPE_AT);
  if (homes) card.set(homes, homesAt);
  if (board) card.set(board.tiles, TILES_AT);
  if (picture) writePixels(squarePicture(picture, PICTURE_SIDE), new DataView(card.buffer, PICTURE_AT));
  return card;
}

interface CardContents {
  board?: Board;
  goal?: Goal;
  picture?: Picture;
}

/** `file` is a picture, or one board as text. */
export function cardOf(file: Uint8Array | Picture): Uint8Array {
  return encodeCard(file instanceof Uint8Array ? { board: parseBoard(decodeText(file)) } : { picture: file });
}

function writePixels({ data }: Picture, view: DataView): void {
  const level = (at: number, top: number) => Math.round((data[at] * top) / 255);
  for (let at = 0; at < data.length; at += 4) {
    view.setUint16(at / 2, (level(at, 31) << 11) | (level(at + 1, 63) << 5) | level(at + 2, 31), true);
  }
}
