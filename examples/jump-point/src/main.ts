// Jump point search (Harabor and Grastien, 2011), for moves that may not cut a corner.
//
// It is A*, but of all the equally short ways to a cell it follows only the one that goes diagonally first. So it
// need not queue each cell that it passes, only the jump points, where a wall forces such a way to turn.
import { Heap, panic, reserveBytes, Stack } from "handset-sim/sdk";
import { columnOf, Moves, maze, rowOf } from "handset-sim/sdk/maze-solver";
import { isFloor, ROW, scanColumn, scanRow } from "./scan";

export { mazeSolverV1, tick } from "handset-sim/sdk/maze-solver";

// Their ratio is so near the square root of 2 that they put paths in the same order as real distances do.
const STRAIGHT = 5741;
const DIAGONAL = 8119;

/** A jump is the cell that it leaves, in the high 16 bits, and the jump point that it reaches, in the low 16. */
type Jump = u32;

/** An entry has a jump in its low half. Its high half is the length of the best path that could take that jump. */
const frontier = Heap.reserve<u64>(900);
/** The jumps that were taken and led to others, in order. */
const taken = Stack.reserve<Jump>(8000);
/** A bit for each cell. */
const REACHED = reserveBytes((ROW * ROW) / 8);

/** The jump point that is being expanded. */
let origin = 0;
/** The cell of the path that was read last. */
let cellRead = -1;

export function solve(): bool {
  origin = maze.start;
  if (origin === maze.exit) return true;
  reach(origin);
  for (let way = -1; way <= 1; way += 2) {
    goAcross(origin, way, 0);
    goDown(origin, way, 0);
    goDiagonally(way, 1, 0);
    goDiagonally(way, -1, 0);
  }

  while (!frontier.isEmpty) {
    const entry = frontier.pop();
    const jump = <Jump>entry;
    origin = jump & 0xffff;
    if (!reach(origin)) continue;
    taken.push(jump);
    if (origin === maze.exit) return true;
    const waiting = frontier.length;
    expand(jump >> 16, <i32>(entry >> 32) - estimate(origin));
    if (frontier.length === waiting) taken.pop();
  }
  if (maze.moves !== Moves.EIGHT_STRICT) panic("This search is for --moves 8-strict");
  return false;
}

/** Marks a cell as reached. False if it was already, and so by a way that is at least as short. */
function reach(cell: i32): bool {
  const bits: i32 = load<u8>(REACHED + (cell >> 3));
  const bit = 1 << (cell & 7);
  store<u8>(REACHED + (cell >> 3), bits | bit);
  return (bits & bit) === 0;
}

/** From a jump point, a path goes straight on, or turns round the end of a wall. `distance` is from the start. */
function expand(parent: i32, distance: i32): void {
  const row = rowOf(origin);
  const column = columnOf(origin);
  const rows = row - rowOf(parent);
  const columns = column - columnOf(parent);
  if (abs(columns) > abs(rows)) {
    const across = sign(columns);
    goAcross(origin, across, distance);
    for (let down = -1; down <= 1; down += 2) {
      if (maze.isOpen(row + down, column - across) || !maze.isOpen(row + down, column)) continue;
      goDown(origin, down, distance);
      goDiagonally(down, across, distance);
    }
  } else {
    const down = sign(rows);
    goDown(origin, down, distance);
    for (let across = -1; across <= 1; across += 2) {
      if (maze.isOpen(row - down, column + across) || !maze.isOpen(row, column + across)) continue;
      goAcross(origin, across, distance);
      goDiagonally(down, across, distance);
    }
  }
}

/** From each cell of a diagonal, a path may go on along the row or the column. */
function goDiagonally(down: i32, across: i32, distance: i32): void {
  // Past this column, a cell's number would run on into another row.
  const edge = across > 0 ? ROW - 1 : 0;
  const below = down * ROW;
  let cell = origin;
  let hasRoom = isFloor(cell + below) && isFloor(cell + across);
  while (hasRoom && columnOf(cell) !== edge && isFloor(cell + below + across)) {
    cell += below + across;
    distance += DIAGONAL;
    if (cell === maze.exit) queue(cell, distance);
    if (isFloor(cell + across)) goAcross(cell, across, distance);
    else hasRoom = false;
    if (isFloor(cell + below)) goDown(cell, down, distance);
    else hasRoom = false;
  }
}

function goAcross(cell: i32, across: i32, distance: i32): void {
  const steps = scanRow(cell, across);
  if (steps > 0) queue(cell + steps * across, distance + steps * STRAIGHT);
}

function goDown(cell: i32, down: i32, distance: i32): void {
  const steps = scanColumn(cell, down);
  if (steps > 0) queue(cell + steps * down * ROW, distance + steps * STRAIGHT);
}

function queue(point: i32, distance: i32): void {
  frontier.push(((<u64>(distance + estimate(point))) << 32) | <Jump>((origin << 16) | point));
}

/** The distance to the exit if there were no walls. */
function estimate(cell: i32): i32 {
  const rows = abs(rowOf(cell) - rowOf(maze.exit));
  const columns = abs(columnOf(cell) - columnOf(maze.exit));
  return max(rows, columns) * STRAIGHT + min(rows, columns) * (DIAGONAL - STRAIGHT);
}

/**
 * The host reads the path with this, from the exit backward. It takes the place of the SDK's `found` and `nextCell`,
 * so the cells between the jump points need no RAM.
 */
export function nextCell(): i32 {
  if (cellRead === maze.start) return -1;
  if (cellRead < 0) cellRead = origin;
  else {
    if (cellRead === origin) origin = parentOf(origin);
    // The jump went diagonally first, so the way back goes straight first.
    const rows = rowOf(origin) - rowOf(cellRead);
    const columns = columnOf(origin) - columnOf(cellRead);
    if (abs(rows) >= abs(columns)) cellRead += sign(rows) * ROW;
    if (abs(columns) >= abs(rows)) cellRead += sign(columns);
  }
  return cellRead;
}

/** A parent was reached before its child, so the later jumps can be thrown away. */
function parentOf(point: i32): i32 {
  while (<i32>(taken.peek() & 0xffff) !== point) taken.pop();
  return taken.peek() >> 16;
}

function sign(value: i32): i32 {
  return value > 0 ? 1 : -1;
}
