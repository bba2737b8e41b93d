import { type Contestant, type Round, type Route, runTrial, type Trial } from "../contest.js";
import { type Board, boardName, sizeName } from "./board.js";
import { mistakeInShuffle, mistakeInSolution } from "./check.js";
import type { PuzzleFirmware } from "./firmware.js";
import { fewestMoves, findMoves, shuffledBoards } from "./solution.js";

/** How many boards each shuffle is judged by. */
export const SHUFFLED_BOARDS = 200;
export const SHUFFLE_LENGTHS = [20, 60, 200, 1000];

export interface Slides extends Route {
  /** The tiles to slide. */
  moves: number[];
}

export interface BoardRound extends Round<Slides> {
  board: Board;
  goal: Board;
}

/** How well a run of shuffles mixed the tiles. */
export interface Mixing {
  /** The mean Manhattan distance from the goal. */
  meanDistance: number;
  differentBoards: number;
  /** In how many different cells the blank ended. */
  blankCells: number;
}

export interface ShuffleTrial extends Trial<Mixing> {
  /** The length that was asked for. Null for the uniform shuffle, which has none. */
  moves: number | null;
}

export interface Shuffles {
  /** The shuffle that makes every board equally likely, which the others are measured against. */
  uniform: ShuffleTrial;
  trials: ShuffleTrial[];
}

/** The board must be one that can reach `goal`. */
export async function boardRound(
  board: Board,
  goal: Board,
  contestants: Contestant[],
  reference: PuzzleFirmware,
): Promise<BoardRound> {
  const input = boardName(board);
  const trials = contestants.map((contestant) =>
    runTrial<Slides>(contestant, input, () => {
      const answer = findMoves(contestant.solver, board, goal, contestant.entry);
      const { outcome, items: moves } = answer;
      const work = { moves, steps: outcome === "found" ? moves.length : null };
      const mistake = mistakeInSolution(answer, board, goal);
      return { ...answer, mistake, work: outcome === "out-of-memory" ? null : work };
    }),
  );
  const { bound, isReached } = await fewestMoves(reference, board, goal);
  const lengths = trials.flatMap(({ mistake, work }) => (mistake || !work ? [] : [work.moves.length]));
  const fewest = isReached || lengths.includes(bound) ? bound : null;
  const size = fewest ?? (lengths.length > 0 ? Math.min(...lengths) : bound);
  return { input, size, fewest, board, goal, trials };
}

/** Tries the shuffles of the bundled `game`, and those of the `others`. */
export function compareShuffles(
  game: Contestant,
  others: Contestant[],
  goal: Board,
  reference: PuzzleFirmware,
): Shuffles {
  const walkers = [{ ...game, name: "walk" }, ...others].map((walker) => ({ ...walker, entry: "shuffle" }));
  return {
    uniform: shuffleTrial({ ...game, name: "uniform", entry: "shuffleEvenly" }, goal, null, reference),
    trials: walkers.flatMap((walker) =>
      SHUFFLE_LENGTHS.map((moves) => shuffleTrial(walker, goal, moves, reference)),
    ),
  };
}

/** The costs are the mean cycles of a shuffle, and the most memory. The first wrong board ends the trial. */
function shuffleTrial(
  contestant: Contestant,
  goal: Board,
  moves: number | null,
  reference: PuzzleFirmware,
): ShuffleTrial {
  const input = `shuffling ${sizeName(goal)}${moves === null ? "" : ` by ${moves} moves`}`;
  const trial = runTrial<Mixing>(contestant, input, () => {
    const boards = shuffledBoards(contestant.solver, goal, moves ?? 0, contestant.entry);
    const solvable: Board[] = [];
    for (let nth = 1, cycles = 0; ; nth++) {
      const { board, cost } = boards.next().value;
      const mistake = mistakeInShuffle(board, nth, goal, reference);
      cycles += cost.cycles;
      if (!mistake) solvable.push(board);
      if (!mistake && nth < SHUFFLED_BOARDS) continue;
      return {
        ...cost,
        cycles: Math.round(cycles / nth),
        mistake,
        work: mixingOf(solvable, goal, reference),
      };
    }
  });
  return { ...trial, moves };
}

function mixingOf(boards: Board[], goal: Board, reference: PuzzleFirmware): Mixing {
  const distance = boards.reduce((sum, board) => sum + reference.distance(board, goal), 0);
  return {
    meanDistance: distance / Math.max(1, boards.length),
    differentBoards: new Set(boards.map(boardName)).size,
    blankCells: new Set(boards.map(({ tiles }) => tiles.indexOf(0))).size,
  };
}
