// The card may hold a board, a picture, both, or something else altogether (host/apps/puzzle/encode-card.ts).
import { cardRead8, cardRead32, cardSize } from "handset-sim/sdk";
import { Board, MAX_CELLS } from "./rules/board";

/** "PUZ" and the version, 1. */
const SIGNATURE = 0x015a5550;
const WIDTH_AT = 4;
const HEIGHT_AT = 5;
const GOAL_AT = 6;
const TILES_AT = 8;
export const PICTURE_AT = TILES_AT + MAX_CELLS;
export const PICTURE_SIDE = 160;

function cardHolds(bytes: i32): bool {
  return cardSize() >= bytes && cardRead32(0) === SIGNATURE;
}

export function cardHasPicture(): bool {
  return cardHolds(PICTURE_AT + PICTURE_SIDE * PICTURE_SIDE * 2);
}

/** False, with `board` spoilt, if the card has no board. */
export function readCardBoard(board: Board): bool {
  if (!cardHolds(PICTURE_AT)) return false;
  board.width = cardRead8(WIDTH_AT);
  board.height = cardRead8(HEIGHT_AT);
  board.goal = cardRead8(GOAL_AT);
  for (let cell = 0; cell < min(board.cells, MAX_CELLS); cell++) board.put(cell, cardRead8(TILES_AT + cell));
  return board.isWellFormed;
}
