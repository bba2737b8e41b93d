// "handset-sim/sdk/puzzle-solver": all of a puzzle solver's ROM but its `solve` and its `shuffle`.
import { Stack } from "../containers/stack";
import { seed } from "../handset";
import { Random } from "../random";
import { reserve } from "../reserve";
import { drawSolverNotice } from "../widgets/solver-notice";
import { board, loadBoard, requireBoard } from "./board";

export { BLANK, board, DIRECTIONS, NOWHERE } from "./board";

/** It starts from the run's seed. */
export const random = reserve<Random>();

let answer: Stack<u8> | null = null;
let movesRead = 0;

// These run at power-on, so the board is there for the author's `boot`, and its loading is not counted.
loadBoard();
random.setSeed(seed());

/** `solve` returns this. The moves are the tiles to slide, in order. */
export function found(moves: Stack<u8>): bool {
  requireBoard();
  answer = moves;
  movesRead = 0;
  return true;
}

/** Its name tells the host which interface the ROM offers. */
export function puzzleSolverV1(): void {}

/** The host reads the solution with this, a tile at a time, until it returns -1. */
export function nextMove(): i32 {
  const moves = answer;
  return moves !== null && movesRead < moves.length ? <i32>moves[movesRead++] : -1;
}

/** The host reads a shuffled board with this. */
export function boardTile(cell: i32): i32 {
  return board.tileAt(cell);
}

export function tick(): void {
  drawSolverNotice("handset puzzle compare --rom .");
}
