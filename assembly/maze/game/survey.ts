// Before play, one breadth-first search spreads from the exit over the whole maze. It leaves in every cell
// the first step of a shortest way out, so par is a count and a hint is a look-up.
import { Direction, NO_CELL, opposite, step } from "../rules/direction";
import { grid, Mark } from "../rules/grid";
import { directions } from "../rules/workspace";
import { beginSearch, runSearch } from "../search/search";
import { Algorithm, Status, search } from "../search/state";

export const NO_PAR = -1;

/** The fewest steps from the start to the exit, or NO_PAR. */
export let par = NO_PAR;
let countedTo = NO_CELL;

export function beginSurvey(): void {
  beginSearch(Algorithm.BFS, grid.exit, NO_CELL);
  par = 0;
  countedTo = grid.start;
}

/** Returns true when the survey is complete. */
export function runSurvey(steps: i32): bool {
  if (runSearch(steps) === Status.RUNNING) return false;
  if (grid.markOf(grid.start) === Mark.OPEN) {
    par = NO_PAR;
    return true;
  }
  for (; steps > 0 && countedTo !== grid.exit; steps--) {
    countedTo += step(wayOut(countedTo));
    par++;
  }
  return countedTo === grid.exit;
}

/** NONE at the exit, and where the survey did not reach. */
export function wayOut(cell: i32): Direction {
  if (cell === grid.exit || grid.markOf(cell) === Mark.OPEN) return Direction.NONE;
  return opposite(directions.get(cell));
}

/** A survey that ran out of RAM proves nothing. */
export function hasNoWayOut(): bool {
  return par === NO_PAR && search.status === Status.NO_PATH;
}
