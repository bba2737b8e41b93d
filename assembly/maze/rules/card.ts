// A user's maze on the card: a header, then each row with a bit set for each open cell.
import { cardRead8, cardRead32, cardSize } from "handset-sim/sdk";
import { cellAt } from "./direction";
import { grid, MOVES_COUNT } from "./grid";

/** "MAZE" */
const SIGNATURE = 0x455a414d;
const VERSION = 1;

const enum Header {
  VERSION = 4,
  MOVES,
  LAST_COLUMN,
  LAST_ROW,
  START,
  EXIT = 10,
  SIZE = 12,
}

export function cardHoldsMaze(): bool {
  return (
    cardSize() >= Header.SIZE &&
    cardRead32(0) === SIGNATURE &&
    cardRead8(Header.VERSION) === VERSION &&
    cardRead8(Header.MOVES) < MOVES_COUNT &&
    cardSize() >= rowOffset(cardRead8(Header.LAST_ROW) + 1) &&
    isOpenEnd(Header.START) &&
    isOpenEnd(Header.EXIT)
  );
}

/** The card must hold a maze. */
export function loadCard(): void {
  grid.reset(cardRead8(Header.LAST_COLUMN) + 1, cardRead8(Header.LAST_ROW) + 1, cardRead8(Header.MOVES));
  grid.start = cellAt(cardRead8(Header.START), cardRead8(Header.START + 1));
  grid.exit = cellAt(cardRead8(Header.EXIT), cardRead8(Header.EXIT + 1));
  for (let row = 0; row < grid.height; row++) {
    const offset = rowOffset(row);
    for (let column = 0; column < grid.width; column += 32) {
      const count = min(32, grid.width - column);
      grid.openCells(cellAt(row, column), readBits(offset + (column >> 3), count));
    }
  }
}

function readBits(offset: i32, count: i32): u32 {
  if (count === 32) return cardRead32(offset);
  let bits = 0;
  for (let bit = 0; bit < count; bit += 8) bits |= cardRead8(offset + (bit >> 3)) << bit;
  return bits & ((1 << count) - 1);
}

function rowOffset(row: i32): i32 {
  return Header.SIZE + row * ((cardRead8(Header.LAST_COLUMN) >> 3) + 1);
}

function isOpenEnd(field: Header): bool {
  const row = cardRead8(field);
  const column = cardRead8(field + 1);
  if (row > cardRead8(Header.LAST_ROW) || column > cardRead8(Header.LAST_COLUMN)) return false;
  return ((cardRead8(rowOffset(row) + (column >> 3)) >> (column & 7)) & 1) !== 0;
}
