// Depth-first search as the textbook has it: an array of int cells, and a stack of the steps taken.
import { IntArray, Stack } from "handset-sim/sdk";
import { DIRECTIONS, found, maze, neighbour } from "handset-sim/sdk/maze-solver";

export { mazeSolverV1, nextCell, tick } from "handset-sim/sdk/maze-solver";

const FLOOR = 0;
const VISITED = -1;

// There is no allocator, so the largest maze and the longest path are decided here.
const cells = IntArray.reserve<i32>(101 * 101);
/** A step is a cell of the path, and the direction in which we left it. */
const path = Stack.reserve<u16>(2400);
const directions = Stack.reserve<u8>(2400);

/** This is loading, which is not counted. */
export function boot(): void {
  maze.copyTo(cells);
}

export function solve(): bool {
  let cell = maze.start;
  let direction = 0;
  cells[maze.indexOf(cell)] = VISITED;
  while (cell !== maze.exit) {
    const next = neighbour(cell, direction);
    if (direction === DIRECTIONS) {
      // A dead end: step back, and go on with the direction after the one that led here.
      if (path.isEmpty) return false;
      cell = path.pop();
      direction = directions.pop() + 1;
    } else if (maze.canMove(cell, direction) && cells[maze.indexOf(next)] === FLOOR) {
      path.push(<u16>cell);
      directions.push(<u8>direction);
      cells[maze.indexOf(next)] = VISITED;
      cell = next;
      direction = 0;
    } else direction++;
  }
  path.push(<u16>cell);
  return found(path);
}
