import { type Contestant, type Round, type Route, runTrial } from "../contest.js";
import { findMistake } from "./check.js";
import type { MazeFirmware } from "./firmware.js";
import type { Cell, Maze, Moves } from "./maze.js";
import { findPath } from "./solution.js";

export interface Path extends Route {
  cells: Cell[];
  distance: number | null;
}

export interface MazeRound extends Round<Path> {
  maze: Maze;
  /** The shortest distance. Null if there is no path, or if the shortest is not known. */
  shortest: number | null;
}

export function mazeRound(
  input: string,
  maze: Maze,
  moves: Moves,
  contestants: Contestant[],
  reference: MazeFirmware,
): MazeRound {
  const trials = contestants.map((contestant) =>
    runTrial<Path>(contestant, input, () => {
      const solution = findPath(contestant.solver, maze, moves, contestant.entry);
      const { found, outOfMemory, path: cells, steps, distance } = solution;
      const work = found ? { cells, steps, distance } : { cells, steps: null, distance: null };
      const mistake = findMistake(solution, maze, moves, reference);
      return { ...solution, mistake, work: outOfMemory ? null : work };
    }),
  );
  const [bfs, astar] = [reference.solve(maze, "bfs", moves), reference.solve(maze, "astar", moves)];
  const [fewest, shortest] = [bfs.found ? bfs.steps : null, astar.found ? astar.distance : null];
  return { input, size: maze.width * maze.height, fewest, shortest, maze, trials };
}
