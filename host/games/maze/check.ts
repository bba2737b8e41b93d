// Checks a solver's answer. A path is followed step by step; for "no path", the bundled firmware is asked.
import { counted } from "../../base/numbers.js";
import { GAVE_UP, LONGEST_ANSWER, type Mistake } from "../solver.js";
import type { MazeFirmware } from "./firmware.js";
import { type Cell, isSameCell, type Maze, type Moves } from "./maze.js";
import { cellName, type Solution } from "./solution.js";

const CELLS_QUOTED = 10;

/** Null if the answer is right. A path that is longer than it need be is right. */
export function findMistake(
  { found, outOfMemory, path }: Solution,
  maze: Maze,
  moves: Moves,
  reference: MazeFirmware,
): Mistake | null {
  if (outOfMemory) return { sentence: GAVE_UP, step: null };
  return found ? mistakeInPath(path, maze, moves) : missedPath(maze, moves, reference);
}

function mistakeInPath(path: Cell[], maze: Maze, moves: Moves): Mistake | null {
  if (path.length === 0) return { sentence: "it says that there is a path, but gives no cells", step: null };
  if (!isSameCell(path[0], maze.start)) {
    const sentence = `the path begins at ${cellName(path[0])}, not at the start, ${cellName(maze.start)}`;
    return { sentence, step: 0 };
  }
  for (let step = 1; step < path.length; step++) {
    const flaw = flawInStep(path[step - 1], path[step], maze, moves);
    if (flaw) return { sentence: `step ${step} ${flaw}`, step };
  }
  const step = path.length - 1;
  if (path.length === LONGEST_ANSWER) {
    return { sentence: `the path has not ended after ${counted(path.length, "cell")}`, step };
  }
  if (isSameCell(path[step], maze.exit)) return null;
  const sentence = `the path ends after ${counted(step, "step")} at ${cellName(path[step])}, not at the exit, ${cellName(maze.exit)}`;
  return { sentence, step };
}

/** The rest of a sentence that begins "step 4". `from` is floor. */
function flawInStep(from: Cell, to: Cell, { width, height, walls }: Maze, moves: Moves): string | null {
  const isWall = ([row, column]: Cell) => walls[row * width + column] !== 0;
  const [rows, columns] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  if (to[0] < 0 || to[0] >= height || to[1] >= width) return `leaves the maze from ${cellName(from)}`;
  if (rows + columns === 0) return `stays at ${cellName(from)}`;
  if (rows > 1 || columns > 1) return `jumps from ${cellName(from)} to ${cellName(to)}, leaving a gap`;
  if (isWall(to)) return `goes through the wall at ${cellName(to)}`;
  if (rows + columns === 1 || moves === "8") return null;
  if (moves === "4") return `is a diagonal, from ${cellName(from)} to ${cellName(to)}, which moves 4 forbid`;
  const sides: Cell[] = [
    [from[0], to[1]],
    [to[0], from[1]],
  ];
  const corner = sides.find(isWall);
  return corner ? `cuts the corner of the wall at ${cellName(corner)}, which moves 8-strict forbid` : null;
}

function missedPath(maze: Maze, moves: Moves, reference: MazeFirmware): Mistake | null {
  // Breadth-first search gives the path that is easiest to follow, but only depth-first search always fits.
  const fewest = reference.solve(maze, "bfs", moves);
  const { found, path, steps } = fewest.outOfMemory ? reference.solve(maze, "dfs", moves) : fewest;
  if (!found) return null;
  const cells =
    path.slice(0, CELLS_QUOTED).map(cellName).join(" ") + (path.length > CELLS_QUOTED ? " ..." : "");
  const sentence = `it says that there is no path, but there is one of ${counted(steps, "step")}: ${cells}`;
  return { sentence, step: null };
}
