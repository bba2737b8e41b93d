// The card may hold a board, a picture, both, or something else altogether (host/games/puzzle/encode-card.ts).
import { cardRead8, cardRead32, cardSize } from "handset-sim/sdk";
import { Board, Goal, MAX_CELLS } from "./rules/board";

/** "PUZ", which is followed by the version. Version 2 adds the goals SPIRAL and CUSTOM. */
const SIGNATURE = 0x5a5550;
const VERSION_AT = 3;
const WIDTH_AT = 4;
const HEIGHT_AT = 5;
const GOAL_AT = 6;
const TILES_AT = 8;
export const PICTURE_AT = TILES_AT + MAX_CELLS;
export const PICTURE_SIDE = 160;
const PICTURE_BYTES = PICTURE_SIDE * PICTURE_SIDE * 2;

function cardHolds(bytes: i32): bool {
  if (cardSize() < bytes || (cardRead32(0) & 0xffffff) !== SIGNATURE) return false;
  const version = cardRead8(VERSION_AT);
  return version === 1 || version === 2;
}

export function cardHasPicture(): bool {
  return cardHolds(PICTURE_AT + PICTURE_BYTES);
}

/** A hash of the picture, to tell it from others. It is never 0. */
export function cardPictureHash(): u32 {
  let hash: u32 = 0x811c9dc5;
  for (let at = PICTURE_AT; at < PICTURE_AT + PICTURE_BYTES; at += 4) {
    // The rotation lets a word's high bits reach the low bits of the hash.
    hash = rotl<u32>((hash ^ cardRead32(at)) * 0x01000193, 13);
  }
  return max<u32>(hash, 1);
}

/** False, with `board` spoilt, if the card has no board. */
export function readCardBoard(board: Board): bool {
  if (!cardHolds(PICTURE_AT)) return false;
  board.width = cardRead8(WIDTH_AT);
  board.height = cardRead8(HEIGHT_AT);
  const goal = cardRead8(GOAL_AT);
  if (!board.hasValidSize || goal > (cardRead8(VERSION_AT) === 1 ? Goal.FIRST : Goal.CUSTOM)) return false;
  for (let cell = 0; cell < board.cells; cell++) board.put(cell, cardRead8(TILES_AT + cell));
  board.aimAt(goal);
  return (goal !== Goal.CUSTOM || readHomes(board)) && board.isWellFormed;
}

/** A custom goal is the last thing on the card: the home of each tile, the blank's first. */
function readHomes(board: Board): bool {
  if (!cardHolds(PICTURE_AT + MAX_CELLS)) return false;
  const homesAt = cardSize() - MAX_CELLS;
  for (let tile = 0; tile < board.cells; tile++) board.setHome(tile, cardRead8(homesAt + tile));
  return true;
}
