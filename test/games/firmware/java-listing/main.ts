// The backtracking search of the widely copied Java listing, with its faults kept.
import { IntArray, Stack } from "handset-sim/sdk";
import { DIRECTIONS, found, maze, neighbour } from "handset-sim/sdk/maze-solver";

export { mazeSolverV1, nextCell, tick } from "handset-sim/sdk/maze-solver";

const cells = IntArray.reserve<i32>(100);
const path = Stack.reserve<u16>(100);
const waysIn = Stack.reserve<i8>(100);

export function solve(): bool {
  maze.copyTo(cells);
  path.push(<u16>maze.start);
  waysIn.push(-1);
  while (!path.isEmpty) {
    // One fault: the cell that it backs up to leaves the stack.
    let cell: i32 = path.pop();
    // The other: it goes on from the direction by which it entered that cell.
    let direction = waysIn.pop() + 1;
    while (direction < DIRECTIONS) {
      const next = neighbour(cell, direction);
      if (cells[maze.indexOf(next)] === 0) {
        cell = next;
        cells[maze.indexOf(cell)] = -1;
        path.push(<u16>cell);
        waysIn.push(<i8>direction);
        if (cell === maze.exit) return found(path);
        direction = 0;
      } else direction++;
    }
  }
  return false;
}
