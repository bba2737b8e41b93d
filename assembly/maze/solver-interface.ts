// The game's three searches, behind the interface that anyone's solver has, so that all are measured alike.
import { panic, reserve } from "handset-sim/sdk";
import { NO_CELL } from "./rules/direction";
import { grid, Mark } from "./rules/grid";
import { PathCursor } from "./search/path";
import { beginSearch, runSearch } from "./search/search";
import { Algorithm, Status } from "./search/state";

/** What `solve` returns. */
const enum Result {
  OUT_OF_MEMORY = -1,
  NO_PATH = 0,
  FOUND,
}

const cursor = reserve<PathCursor>();
let isReading = false;

export function mazeSolverV1(): void {}

/** Depth-first search. */
export function solve(): Result {
  return solveBy(Algorithm.DFS);
}

export function solveBfs(): Result {
  return solveBy(Algorithm.BFS);
}

export function solveAstar(): Result {
  return solveBy(Algorithm.ASTAR);
}

/** The path, from the exit to the start. */
export function nextCell(): i32 {
  if (!isReading) cursor.begin();
  else if (cursor.isDone) return NO_CELL;
  else cursor.back();
  isReading = true;
  return cursor.cell;
}

function solveBy(algorithm: Algorithm): Result {
  const atStart = grid.markOf(grid.start);
  if (atStart === Mark.WALL) panic("There is no maze to solve: give one with --open FILE");
  // Every search begins at one of the ends, so these two show whether any has left marks.
  if (atStart !== Mark.OPEN || grid.markOf(grid.exit) !== Mark.OPEN) grid.clearMarks();
  isReading = false;
  beginSearch(algorithm, grid.start, grid.exit);
  let status = Status.RUNNING;
  while (status === Status.RUNNING) status = runSearch(i32.MAX_VALUE);
  if (status === Status.FOUND) return Result.FOUND;
  return status === Status.NO_PATH ? Result.NO_PATH : Result.OUT_OF_MEMORY;
}
