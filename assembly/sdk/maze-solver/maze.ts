import { panic } from "../console";
import { IntArray } from "../containers/int-array";
import { cardRead8, cardRead32 } from "../devices";
import { card_read, card_size } from "../handset";
import { reserve, reserveBytes } from "../reserve";
import { format } from "../text-buffer";
import { cellAt, columnOf, MAX_SIDE, neighbour, rowOf } from "./cells";

export const enum Moves {
  /** Eight directions, squeezing between two walls if need be. */
  EIGHT,
  FOUR,
  /** Eight directions, but a diagonal needs floor on both sides. */
  EIGHT_STRICT,
}

/** "MAZE" */
const SIGNATURE = 0x455a414d;

/** Where the card has each fact. */
const enum Card {
  MOVES = 5,
  LAST_COLUMN,
  LAST_ROW,
  START,
  EXIT = 10,
  ROWS = 12,
}

const ROW_BYTES = MAX_SIDE / 8;
/** There is a row of wall above the first row and below the last. */
const OPEN_BITS = reserveBytes((MAX_SIDE + 2) * ROW_BYTES) + ROW_BYTES;

@unmanaged
class Maze {
  width: i32;
  height: i32;
  start: i32;
  exit: i32;
  moves: Moves;

  /** The address of a bit for each cell, lowest bit first, which is set for floor. Rows -1 and 256 may be read. */
  get data(): usize {
    return OPEN_BITS;
  }

  /** False for a wall, and for any place outside the maze. */
  @inline
  isOpen(row: i32, column: i32): bool {
    if (<u32>(row | column) >= <u32>MAX_SIDE) return false;
    return ((<i32>load<u8>(OPEN_BITS + row * ROW_BYTES + (column >> 3)) >> (column & 7)) & 1) !== 0;
  }

  /** Whether the walls and the maze's moves allow one step from `cell`. */
  canMove(cell: i32, direction: i32): bool {
    const step = neighbour(0, direction);
    const row = rowOf(cell) + ((step + 1) >> 8);
    const column = columnOf(cell) + <i8>step;
    if (!this.isOpen(row, column)) return false;
    if ((direction & 1) === 0 || this.moves === Moves.EIGHT) return true;
    return this.moves !== Moves.FOUR && this.isOpen(row, columnOf(cell)) && this.isOpen(rowOf(cell), column);
  }

  /** A cell's place in an array that has `width * height` items, row by row. */
  @inline
  indexOf(cell: i32): i32 {
    return rowOf(cell) * this.width + columnOf(cell);
  }

  /** Writes 1 for each wall and 0 for each floor, at the cell's `indexOf`. */
  copyTo<T>(cells: IntArray<T>): void {
    const needed = this.width * this.height;
    if (needed > cells.length)
      panic(format("The maze has {,} cells, and the array holds {,}", needed, cells.length));
    for (let row = 0, index = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column++)
        cells[index++] = <T>(this.isOpen(row, column) ? 0 : 1);
    }
  }
}

export const maze = reserve<Maze>();

/** With no maze on the card, the maze keeps its width of 0. */
export function loadMaze(): void {
  if (card_size() < Card.ROWS || cardRead32(0) !== SIGNATURE) return;
  maze.moves = cardRead8(Card.MOVES);
  maze.width = cardRead8(Card.LAST_COLUMN) + 1;
  maze.height = cardRead8(Card.LAST_ROW) + 1;
  maze.start = cellAt(cardRead8(Card.START), cardRead8(Card.START + 1));
  maze.exit = cellAt(cardRead8(Card.EXIT), cardRead8(Card.EXIT + 1));
  const bytes = (maze.width + 7) >> 3;
  for (let row = 0; row < maze.height; row++)
    card_read(OPEN_BITS + row * ROW_BYTES, Card.ROWS + row * bytes, bytes);
}
