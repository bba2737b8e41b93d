// Drives the exports of assembly/puzzle/commands.ts. Every answer here is the firmware's.
import { Machine } from "../../machine/machine.js";
import type { EntryObserver } from "../../machine/observer.js";
import type { MachineOptions } from "../../machine/options.js";
import { usageProbe } from "../../machine/probes/usage.js";
import type { Rom } from "../../rom/rom.js";
import { callExport } from "../call-export.js";
import { type Board, GOALS, type Goal, goalNumber, type NamedGoal, type Size } from "./board.js";
import { encodeCard } from "./encode-card.js";

/** The search runs in calls of so many nodes, each less than a frame's work. */
const SLICE_NODES = 20_000;
/** Nodes cost less than this, so a slice sized by it stops short of a limit on cycles. */
const NODE_CYCLES = 200;
const SHORTEST_SLICE_NODES = 100;

/** The export that reads a board from the card. */
export const LOADER = "boardFromCard";
/** The export that runs each solver from beginning to end. */
export const SOLVER_ENTRIES = { bundled: "solve", quick: "solveByRows" };

export const SHUFFLE_METHODS = ["walk", "uniform"] as const;
/** A longer walk would come near the watchdog. */
export const MAX_WALK_MOVES = 500_000;

export interface Shuffle extends Size {
  method: (typeof SHUFFLE_METHODS)[number];
  goal: Goal;
  /** The length of a walk. */
  moves: number;
}

export interface Solvability {
  solvable: boolean;
  /** The named goals that the board can reach, apart from the one that was asked about. */
  otherGoals: NamedGoal[];
  inversions: number;
  /** Between the blank and its place in the goal. */
  blankRows: number;
  cycles: number;
}

export type Inversion = [earlier: number, later: number];

export interface Progress {
  /** No solution is shorter. */
  bound: number;
  nodes: number;
  cycles: number;
}

export interface PuzzleSolution extends Progress {
  optimal: boolean;
  /** The tiles to slide, in order. */
  moves: number[];
}

interface SolveOptions {
  quick?: boolean;
  maxCycles?: number;
  /** Called between slices of a search. If it returns false the search gives up, as it does past `maxCycles`. */
  goOn?(progress: Progress): boolean | Promise<boolean>;
}

export class PuzzleFirmware {
  readonly machine: Machine;
  private cycles = 0;

  constructor(
    readonly rom: Rom,
    private readonly options: Partial<MachineOptions> & { measure?: boolean; observer?: EntryObserver } = {},
  ) {
    this.machine = new Machine(rom, options, {
      probes: options.measure ? [usageProbe] : [],
      observer: options.observer,
    });
  }

  /** Endless boards from one generator. */
  *shuffles(seed: number, { method, width, height, goal, moves }: Shuffle): Generator<Board, never> {
    if (typeof goal !== "string") this.load(goal, goal);
    this.call("shuffleSeed", seed);
    for (;;) {
      if (method === "walk") this.call("shuffleWalk", width, height, goalNumber(goal), moves);
      else this.call("shuffleUniform", width, height, goalNumber(goal));
      const tiles = Array.from({ length: width * height }, (_, cell) => this.call("boardTile", cell));
      yield { width, height, tiles };
    }
  }

  /** Loads a board, and says whether it can be solved. */
  check(board: Board, goal: Goal): Solvability {
    if (this.options.measure) {
      // Each board's memory is measured from power-on, with no card for the game to open.
      this.machine.insertCard(new Uint8Array());
      this.machine.reset();
    }
    this.load(board, goal);
    this.cycles = 0;
    const solvable = this.spend("boardCanReach", goalNumber(goal)) === 1;
    return {
      solvable,
      otherGoals: GOALS.filter(
        (other) => other !== goal && this.call("boardCanReach", goalNumber(other)) === 1,
      ),
      inversions: this.call("boardInversions"),
      blankRows: this.call("boardBlankRowsAway"),
      cycles: this.cycles,
    };
  }

  /** The inversions of the board that `check` has just loaded, as pairs of tiles in the order in which they stand. */
  listInversions({ tiles }: Board): Inversion[] {
    const pairs: Inversion[] = [];
    for (let earlier = 0; earlier < tiles.length; earlier++) {
      for (let later = earlier + 1; later < tiles.length; later++) {
        if (this.call("boardIsInversion", earlier, later) === 1) pairs.push([tiles[earlier], tiles[later]]);
      }
    }
    return pairs;
  }

  /** The solved board of this size. */
  goalBoard({ width, height }: Size, goal: Goal): Board {
    const cells = [...Array(width * height).keys()];
    this.load({ width, height, tiles: cells }, goal);
    return { width, height, tiles: cells.map((cell) => this.call("boardGoalTile", cell)) };
  }

  /** The Manhattan distance. */
  distance(board: Board, goal: Goal): number {
    this.check(board, goal);
    return this.call("boardDistance");
  }

  /** Solves the board that `check` has just found solvable. */
  async solve(options: SolveOptions = {}): Promise<PuzzleSolution> {
    this.cycles = 0;
    if (!options.quick) this.spend("searchBegin");
    const found = !options.quick && (await this.search(options));
    const { bound, nodes } = options.quick ? { bound: 0, nodes: 0 } : this.progress();
    const optimal = found && this.call("searchIsShortest") === 1;
    const states = found ? 0 : this.spend("solveQuick");
    const moves = Array.from({ length: this.call("solutionLength") }, (_, i) => this.call("solutionPlay", i));
    return { optimal, moves, bound, nodes: nodes + states, cycles: this.cycles };
  }

  private load(board: Board, goal: Goal): void {
    this.machine.insertCard(encodeCard({ board, goal }));
    this.call(LOADER);
  }

  private async search({ maxCycles = Number.POSITIVE_INFINITY, goOn }: SolveOptions): Promise<boolean> {
    while (this.cycles < maxCycles) {
      const affordable = Math.max(SHORTEST_SLICE_NODES, Math.floor((maxCycles - this.cycles) / NODE_CYCLES));
      if (this.spend("searchContinue", Math.min(SLICE_NODES, affordable)) === 1) return true;
      if (goOn && !(await goOn(this.progress()))) break;
    }
    return false;
  }

  private progress(): Progress {
    const nodes = this.call("searchNodes", 0) + this.call("searchNodes", 1) * 2 ** 24;
    return { bound: this.call("searchBound"), nodes, cycles: this.cycles };
  }

  /** A call whose cycles count towards the answer's. */
  private spend(name: string, ...args: number[]): number {
    const before = this.machine.totalCycles;
    const result = this.call(name, ...args);
    this.cycles += this.machine.totalCycles - before;
    return result;
  }

  private call(name: string, ...args: number[]): number {
    return callExport(this.machine, name, args);
  }
}
