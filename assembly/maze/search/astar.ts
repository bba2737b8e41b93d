// A*: always expand the cell with the least distance so far plus estimate of the rest.
import {
  columnOf,
  Direction,
  firstWay,
  isDiagonal,
  rowOf,
  step,
  turnedWays,
  Ways,
  withoutFirst,
} from "../rules/direction";
import { grid, Moves } from "../rules/grid";
import { directions } from "../rules/workspace";
import { frontier } from "./frontier";
import { Status, search } from "./state";

// 114243 / 80782 is a convergent of the square root of 2: no fraction with a smaller denominator lies
// between the two. Paths differ by fewer than 80,782 diagonals, so these integers order every two of
// them just as the real distances do.
const STRAIGHT = 80_782;
const DIAGONAL = 114_243;

// The high bits of a frontier key hold the total: distance so far plus estimate. The low bits hold a coarse
// copy of the estimate, so that a tie goes to the cell nearer the goal. A large total overflows the key, but
// keys are compared by their difference. That stays right, because all totals in the frontier are within
// two diagonals (under 2^18) of each other.
const TIE_BITS = 12;
const TIE_SHIFT = 14;

function keyOf(distance: i32, estimate: i32): i32 {
  return ((distance + estimate) << TIE_BITS) | (estimate >> TIE_SHIFT);
}

/** Set once for a search, since every estimate needs them. */
let goalRow = 0;
let goalColumn = 0;
/** How much shorter a diagonal is than two straight steps; 0 if the rules have no diagonals. */
let diagonalSaving = 0;

/** The distance to the goal if there were no walls. It never overestimates, so the path is shortest. */
function estimateFrom(cell: i32): i32 {
  const rows = abs(rowOf(cell) - goalRow);
  const columns = abs(columnOf(cell) - goalColumn);
  return (rows + columns) * STRAIGHT - min(rows, columns) * diagonalSaving;
}

export function beginAstar(): void {
  goalRow = rowOf(search.goal);
  goalColumn = columnOf(search.goal);
  diagonalSaving = grid.moves === Moves.FOUR ? 0 : 2 * STRAIGHT - DIAGONAL;
  frontier.clear();
  frontier.add(search.origin, keyOf(0, estimateFrom(search.origin)));
}

/**
 * The ways from `cell` to cells that its parent could reach in one move. The parent has offered them that move,
 * and one move beats any two.
 */
function waysBesideParent(cell: i32): Ways {
  const wayIn = directions.get(cell);
  // For a move east: south-west and north-west, and also south and north if the parent's diagonals were free.
  const hasSides = !isDiagonal(wayIn) && grid.moves === Moves.EIGHT;
  return turnedWays(hasSides ? 0x1450 : 0x0440, wayIn);
}

/** The key of the neighbour `next`, which is one move in `direction` from a cell at `distance`. */
function keyAfter(distance: i32, direction: Direction, next: i32): i32 {
  return keyOf(distance + (isDiagonal(direction) ? DIAGONAL : STRAIGHT), inline.always(estimateFrom(next)));
}

/** A step takes the best cell from the frontier and offers each neighbour the way through it. */
export function runAstar(steps: i32): Status {
  for (; steps > 0; steps--) {
    if (frontier.isEmpty) return Status.NO_PATH;
    const total = frontier.bestKey >> TIE_BITS;
    const cell = frontier.bestCell;
    grid.finish(cell);
    search.cell = cell;
    search.visited++;
    if (cell === search.goal) {
      frontier.removeBest();
      return Status.FOUND;
    }

    const around = grid.marksAround(cell);
    const waiting = grid.activeWays(around);
    let ways = grid.unfinishedWays(around);
    if (waiting !== 0) ways &= ~waysBesideParent(cell);
    const fresh = ways & ~waiting;
    if (fresh === 0) frontier.removeBest();
    if (ways === 0) continue;
    const distance = total - inline.always(estimateFrom(cell));

    for (let left = fresh; left !== 0; left = withoutFirst(left)) {
      const direction = firstWay(left);
      const next = cell + step(direction);
      const key = inline.always(keyAfter(distance, direction, next));
      grid.activate(next);
      directions.set(next, direction);
      // A neighbour's key is close to the cell's own, so it has less far to go from the top of the heap than from the bottom.
      if (left === fresh) frontier.replaceBest(next, key);
      else if (frontier.isFull) return Status.OUT_OF_MEMORY;
      else frontier.add(next, key);
    }
    for (let left = ways & waiting; left !== 0; left = withoutFirst(left)) {
      const direction = firstWay(left);
      const next = cell + step(direction);
      const key = inline.always(keyAfter(distance, direction, next));
      if (frontier.improve(next, key)) directions.set(next, direction);
    }
  }
  return Status.RUNNING;
}
