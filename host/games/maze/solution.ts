// A path from any maze solver, the bundled searches included.
import type { Cost, SolverRom } from "../solver.js";
import { encodeCard } from "./card-format.js";
import { type Cell, isSameCell, type Maze, type Moves } from "./maze.js";

export interface Solution extends Cost {
  found: boolean;
  /** The search outgrew the handset's RAM, so `found` says nothing about the maze. */
  outOfMemory: boolean;
  path: Cell[];
  steps: number;
  distance: number;
}

/** `search` is the export that searches. The path is as the solver gave it, and is not checked. */
export function findPath(solver: SolverRom, maze: Maze, moves: Moves, search = "solve"): Solution {
  solver.load(encodeCard(maze, moves));
  const { outcome, items, ...cost } = solver.solve(search, "nextCell");
  const path = fromStart(items.map(cellOf), maze);
  return {
    found: outcome === "found",
    outOfMemory: outcome === "out-of-memory",
    path,
    steps: Math.max(0, path.length - 1),
    distance: lengthOf(path),
    ...cost,
  };
}

export function cellOf(packed: number): Cell {
  return [packed >> 8, packed & 0xff];
}

export function cellName(cell: Cell): string {
  return cell.join(":");
}

/** A solver may give its path in either order. One that has lost an end is put in order by the other. */
function fromStart(path: Cell[], { start, exit }: Maze): Cell[] {
  if (path.length < 2) return path;
  const [first, last] = [path[0], path[path.length - 1]];
  const isBackward = isSameCell(last, start) || isSameCell(first, exit);
  return isBackward && !isSameCell(first, start) ? path.toReversed() : path;
}

function lengthOf(path: Cell[]): number {
  const diagonals = path.filter(
    ([row, column], i) => i > 0 && row !== path[i - 1][0] && column !== path[i - 1][1],
  );
  return Math.max(0, path.length - 1) - diagonals.length + diagonals.length * Math.SQRT2;
}
