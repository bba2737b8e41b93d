// "handset-sim/sdk/maze-solver": all of a maze solver's ROM but its `solve`.
import { panic } from "../console";
import { Stack } from "../containers/stack";
import { drawSolverNotice } from "../widgets/solver-notice";
import { loadMaze, maze } from "./maze";

export { cellAt, columnOf, DIRECTIONS, neighbour, rowOf } from "./cells";
export { Moves, maze } from "./maze";

let answer: Stack<u16> | null = null;
let cellsRead = 0;

// This runs at power-on, so the maze is there for the author's `boot`, and its loading is not counted.
loadMaze();

/** `solve` returns this. The path has every cell from the start to the exit, or from the exit to the start. */
export function found(path: Stack<u16>): bool {
  if (maze.width === 0) panic("There is no maze to solve: give one with --open FILE");
  answer = path;
  cellsRead = 0;
  return true;
}

/** Its name tells the host which interface the ROM offers. */
export function mazeSolverV1(): void {}

/** The host reads the path with this, a cell at a time, until it returns -1. */
export function nextCell(): i32 {
  const path = answer;
  return path !== null && cellsRead < path.length ? <i32>path[cellsRead++] : -1;
}

export function tick(): void {
  drawSolverNotice("handset maze compare --rom .");
}
