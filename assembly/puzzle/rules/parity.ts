// Read the tiles row by row, skipping the blank, and count the pairs that the goal has in the opposite order: the
// inversions. A sideways move changes nothing in that reading. A vertical move carries one tile past width - 1
// others, and each of those pairs gains or loses an inversion. With an odd width the count therefore stays even
// or stays odd; with an even width it flips exactly when the blank changes row. The goal has no inversions, so
// only boards whose `parityCount` is even can reach it, and all of those can.
import { BLANK, Board } from "./board";

/** `earlier` and `later` are two cells, in that order. */
export function isInversion(board: Board, earlier: i32, later: i32): bool {
  if (earlier === board.blank || later === board.blank) return false;
  return board.homeOf(board.tileAt(earlier)) > board.homeOf(board.tileAt(later));
}

export function inversions(board: Board): i32 {
  let count = 0;
  for (let later = 1; later < board.cells; later++) {
    for (let earlier = 0; earlier < later; earlier++) if (isInversion(board, earlier, later)) count++;
  }
  return count;
}

/** How many rows the blank is from its home. */
export function blankRowsAway(board: Board): i32 {
  return abs(board.blank / board.width - board.homeOf(BLANK) / board.width);
}

function parityCount(board: Board): i32 {
  return inversions(board) + (board.width % 2 === 0 ? blankRowsAway(board) : 0);
}

export function isSolvable(board: Board): bool {
  return parityCount(board) % 2 === 0;
}
