// Before play, one breadth-first search spreads from the exit over the whole maze. It leaves a flow field:
// in every cell, the first step of a shortest way out. Par and hints both come from following those steps.
import { Direction, NO_CELL, opposite, step } from "../rules/direction";
import { grid, Mark } from "../rules/grid";
import { directions } from "../rules/workspace";
import { beginSearch, runSearch } from "../search/search";
import { Algorithm, Status, search } from "../search/state";

export const NO_PAR = -1;

/** The fewest steps from the start to the exit, or NO_PAR. */
export let par = NO_PAR;
let countedTo = NO_CELL;

export function beginFlowField(): void {
  beginSearch(Algorithm.BFS, grid.exit, NO_CELL);
  par = 0;
  countedTo = grid.start;
}

/** Returns true when the field is complete and par is counted. */
export function runFlowField(steps: i32): bool {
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

/** For a cell that can be reached from the start. NONE at the exit, and where the search did not reach. */
export function wayOut(cell: i32): Direction {
  const isInField = isWhole() ? par !== NO_PAR : grid.markOf(cell) !== Mark.OPEN;
  return isInField && cell !== grid.exit ? opposite(directions.get(cell)) : Direction.NONE;
}

/** A whole field covers all that the start leads to, or none of it, so it has no more need of the grid's marks. */
export function releaseMarks(): void {
  if (isWhole()) grid.clearMarks();
}

/** False if the search ran out of RAM, since a way out may then still exist. */
function isWhole(): bool {
  return search.status === Status.NO_PATH;
}

export function hasNoWayOut(): bool {
  return par === NO_PAR && isWhole();
}
