// Drives the maze ROM through its exported functions. Every search and generator runs there, not here.
import type { MachineOptions } from "../../machine/options.js";
import type { Rom } from "../../rom/rom.js";
import { SolverRom } from "../solver.js";
import { encodeCard } from "./card-format.js";
import { withEnds } from "./ends.js";
import {
  GENERATORS,
  type Generator,
  MARKS,
  type Maze,
  type MazeFile,
  type Moves,
  SEARCHES,
  type SearchAlgorithm,
} from "./maze.js";
import { cellOf, findPath, type Solution } from "./solution.js";
import { DIRECTIONS, type Stepper, type TraceEvent, traceFrontier, traceStack } from "./trace.js";

// In the order of the firmware's enum.
const STATUSES = ["running", "found", "no-path", "out-of-memory"] as const;

/** The export that reads a maze from the card. */
export const LOADER = "useCard";
/** The export that runs each search from beginning to end. */
export const SEARCH_ENTRIES: Record<SearchAlgorithm, string> = {
  dfs: "solve",
  bfs: "solveBfs",
  astar: "solveAstar",
};

export interface BundledSolution extends Solution {
  /** How many cells the search stood on. */
  visited: number;
}

interface Recipe {
  width: number;
  height: number;
  generator: Generator;
  /** The percentage of dead ends that get a second door. */
  braid: number;
  seed: number;
}

export class MazeFirmware {
  private readonly solver: SolverRom;

  constructor(rom: Rom, options: Partial<MachineOptions> = {}) {
    this.solver = new SolverRom(rom, options, { loader: LOADER });
  }

  /** The maze that the game begins with. */
  textbook(): Maze {
    this.powerOn();
    this.call("useTextbook");
    return withEnds(this.readGrid());
  }

  generate({ width, height, generator, braid, seed }: Recipe): Maze {
    this.powerOn();
    this.call("generateBegin", GENERATORS.indexOf(generator), width, height, braid, seed);
    while (!this.call("generateSlice"));
    return withEnds(this.readGrid());
  }

  solve(maze: Maze, search: SearchAlgorithm, moves: Moves): BundledSolution {
    return {
      ...findPath(this.solver, maze, moves, SEARCH_ENTRIES[search]),
      visited: this.call("visitedCells"),
    };
  }

  /** One of `MARKS` for each cell, row by row, as the last search left them. */
  marks(): Uint8Array {
    const width = this.call("mazeWidth");
    const length = width * this.call("mazeHeight");
    return Uint8Array.from({ length }, (_, i) => this.call("markAt", Math.floor(i / width), i % width));
  }

  /** Runs the search again a step at a time. Stepping costs cycles, so `solve` has a run of its own. */
  trace(maze: Maze, search: SearchAlgorithm, moves: Moves): TraceEvent[] {
    this.solver.load(encodeCard(maze, moves));
    this.call("searchBegin", SEARCHES.indexOf(search));
    const stepper: Stepper = {
      step: () => STATUSES[this.call("searchStep")],
      cell: () => cellOf(this.call("searchCell")),
      held: () => this.call("searchHeld"),
      isWaiting: ([row, column]) => this.call("markAt", row, column) === MARKS.active,
      wayInto: ([row, column]) => DIRECTIONS[this.call("wayInto", (row << 8) | column)],
    };
    return search === "dfs" ? traceStack(stepper) : traceFrontier(stepper);
  }

  private readGrid(): MazeFile {
    const walls = this.marks().map((mark) => (mark === MARKS.wall ? 1 : 0));
    return { width: this.call("mazeWidth"), height: this.call("mazeHeight"), walls };
  }

  private powerOn(): void {
    this.solver.machine.insertCard(new Uint8Array());
    this.solver.machine.reset();
  }

  private call(name: string, ...args: number[]): number {
    return this.solver.call(name, ...args);
  }
}
