// What `maze solve` asks of a search, whether it is a bundled one or a user's own.
import { findMistake } from "../../games/maze/check.js";
import { type Feature, featuresOf } from "../../games/maze/draw.js";
import type { MazeFirmware } from "../../games/maze/firmware.js";
import type { Cell, Maze, Moves, SearchAlgorithm } from "../../games/maze/maze.js";
import { findPath, type Solution } from "../../games/maze/solution.js";
import { type TraceEvent, tracePath } from "../../games/maze/trace.js";
import type { SolverRom } from "../../games/solver.js";

const OUT_OF_MEMORY =
  "the frontier outgrew the handset's RAM, so it is not known whether there is a path; --algorithm dfs always fits";

export interface SearchResult extends Solution {
  algorithm: string;
  /** Null for a user's solver, which does not say. */
  visited: number | null;
  /** Only a user's solver has `correct` and `problem`. */
  correct?: boolean;
  problem?: string | null;
}

/** `trace` and `features` show the last `solve`, and must be given the same maze. */
export interface Search {
  name: string;
  solve(maze: Maze, moves: Moves): SearchResult;
  trace(maze: Maze, moves: Moves): TraceEvent[];
  features(maze: Maze): Feature[][];
}

export function bundledSearch(firmware: MazeFirmware, name: SearchAlgorithm): Search {
  let path: Cell[] = [];
  return {
    name,
    solve(maze, moves) {
      const solution = firmware.solve(maze, name, moves);
      path = solution.path;
      return { algorithm: name, ...solution };
    },
    trace: (maze, moves) => firmware.trace(maze, name, moves),
    features: (maze) => featuresOf(maze, path, firmware.marks()),
  };
}

/** Its pictures show the path alone, up to the first wrong step. */
export function ownSearch(name: string, solver: SolverRom, reference: MazeFirmware): Search {
  let rightPart: Cell[] = [];
  return {
    name,
    solve(maze, moves) {
      const solution = findPath(solver, maze, moves);
      const mistake = findMistake(solution, maze, moves, reference);
      rightPart = solution.path.slice(0, mistake?.step ?? undefined);
      return {
        algorithm: name,
        ...solution,
        visited: null,
        correct: !mistake,
        problem: mistake?.sentence ?? null,
      };
    },
    trace: () => tracePath(rightPart),
    features: (maze) => featuresOf(maze, rightPart),
  };
}

/** Why a result cannot be taken as the answer, or null if it can. */
export function complaintAbout({ algorithm, outOfMemory, problem }: SearchResult): string | null {
  if (problem) return `${algorithm} ${outOfMemory ? "failed" : "is wrong"}: ${problem}`;
  return outOfMemory ? OUT_OF_MEMORY : null;
}
