// Plain IDA*: depth-first searches with a rising bound, guided by the Manhattan distance.
import { Stack } from "handset-sim/sdk";
import { BLANK, board, DIRECTIONS, found, NOWHERE } from "handset-sim/sdk/puzzle-solver";

/** The tiles that have slid, in order. */
const moves = Stack.reserve<u8>(200);

export function solve(): bool {
  const distance = manhattanDistance();
  // Each move changes the distance by one, so a solution is longer than it by an even number.
  let bound = distance;
  while (!search(distance, bound, NOWHERE)) bound += 2;
  return found(moves);
}

function search(distance: i32, movesLeft: i32, cameFrom: i32): bool {
  if (distance === 0) return true;
  if (distance > movesLeft) return false;
  const blank = board.blank;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const cell = board.neighbour(blank, direction);
    if (cell === NOWHERE || cell === cameFrom) continue;
    const tile = board.tileAt(cell);
    const home = board.homeOf(tile);
    const change = board.distance(blank, home) - board.distance(cell, home);
    board.swap(blank, cell);
    moves.push(<u8>tile);
    if (search(distance + change, movesLeft - 1, blank)) return true;
    moves.pop();
    board.swap(blank, cell);
  }
  return false;
}

function manhattanDistance(): i32 {
  let sum = 0;
  for (let cell = 0; cell < board.cells; cell++) {
    const tile = board.tileAt(cell);
    if (tile !== BLANK) sum += board.distance(cell, board.homeOf(tile));
  }
  return sum;
}
