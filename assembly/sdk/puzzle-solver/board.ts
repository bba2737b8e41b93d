import { panic } from "../console";
import { IntArray } from "../containers/int-array";
import { cardRead8, cardRead32 } from "../devices";
import { card_size } from "../handset";
import { reserve } from "../reserve";

export const BLANK = 0;
export const NOWHERE = -1;
/** The blank can go down, up, right and left: 0 to 3. `direction ^ 1` is the opposite of `direction`. */
export const DIRECTIONS = 4;

const MAX_CELLS = 36;
/** "PUZ", and the card's version. */
const SIGNATURE = 0x025a5550;

/** Where the card has each fact. */
const enum Card {
  WIDTH = 4,
  HEIGHT,
  TILES = 8,
  HOMES = 44,
  SIZE = 80,
}

const tiles = IntArray.reserve<u8>(MAX_CELLS);
const homes = IntArray.reserve<u8>(MAX_CELLS);
// The processor cannot divide, so each cell's row, column and neighbours are worked out once.
const rows = IntArray.reserve<u8>(MAX_CELLS);
const columns = IntArray.reserve<u8>(MAX_CELLS);
const neighbours = IntArray.reserve<i8>(MAX_CELLS * DIRECTIONS);

/** Cells are numbered from 0, row by row. */
@unmanaged
class Board {
  width: i32;
  height: i32;
  cells: i32;
  /** The cell of the blank. */
  blank: i32;

  @inline
  tileAt(cell: i32): i32 {
    return tiles[cell];
  }

  /** The cell that the goal has `tile` in. */
  @inline
  homeOf(tile: i32): i32 {
    return homes[tile];
  }

  /** NOWHERE past the edge. */
  @inline
  neighbour(cell: i32, direction: i32): i32 {
    return neighbours[cell * DIRECTIONS + direction];
  }

  /** The rows plus the columns between two cells. */
  @inline
  distance(a: i32, b: i32): i32 {
    return abs(<i32>rows[a] - <i32>rows[b]) + abs(<i32>columns[a] - <i32>columns[b]);
  }

  /** Exchanges what two cells hold. It is a move if one has the blank and the other is its neighbour. */
  @inline
  swap(a: i32, b: i32): void {
    const tile = this.tileAt(a);
    put(a, this.tileAt(b));
    put(b, tile);
  }

  get isSolved(): bool {
    for (let cell = 0; cell < this.cells; cell++) if (this.homeOf(this.tileAt(cell)) !== cell) return false;
    return true;
  }

  /** Becomes the goal. */
  reset(): void {
    requireBoard();
    for (let tile = 0; tile < this.cells; tile++) put(this.homeOf(tile), tile);
  }
}

export const board = reserve<Board>();

function put(cell: i32, tile: i32): void {
  tiles[cell] = <u8>tile;
  if (tile === BLANK) board.blank = cell;
}

export function requireBoard(): void {
  if (board.cells === 0) panic("There is no board: give one with --open FILE");
}

/** With no board on the card, the board keeps its 0 cells. */
export function loadBoard(): void {
  if (card_size() !== Card.SIZE || cardRead32(0) !== SIGNATURE) return;
  board.width = cardRead8(Card.WIDTH);
  board.height = cardRead8(Card.HEIGHT);
  board.cells = board.width * board.height;
  for (let i = 0; i < board.cells; i++) {
    put(i, cardRead8(Card.TILES + i));
    homes[i] = <u8>cardRead8(Card.HOMES + i);
    placeCell(i, i / board.width, i % board.width);
  }
}

function placeCell(cell: i32, row: i32, column: i32): void {
  rows[cell] = <u8>row;
  columns[cell] = <u8>column;
  const first = cell * DIRECTIONS;
  neighbours[first] = <i8>(row < board.height - 1 ? cell + board.width : NOWHERE);
  neighbours[first + 1] = <i8>(row > 0 ? cell - board.width : NOWHERE);
  neighbours[first + 2] = <i8>(column < board.width - 1 ? cell + 1 : NOWHERE);
  neighbours[first + 3] = <i8>(column > 0 ? cell - 1 : NOWHERE);
}
