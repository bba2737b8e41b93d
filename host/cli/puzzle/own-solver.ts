// `--rom` on `puzzle solve` and `puzzle shuffle`. The bundled firmware is the reference for every answer.
import type { Board, Goal } from "../../games/puzzle/board.js";
import { mistakeInShuffle, mistakeInSolution } from "../../games/puzzle/check.js";
import type { PuzzleFirmware, PuzzleSolution } from "../../games/puzzle/firmware.js";
import { fewestMoves, findMoves, shuffledBoards } from "../../games/puzzle/solution.js";
import type { SolverRom } from "../../games/solver.js";
import { print, printError, raiseStatus, STATUS } from "../output.js";

export interface OwnSolver {
  name: string;
  solver: SolverRom;
}

/** A solution by the bundled firmware or by a user's solver. */
export interface Solved extends Omit<PuzzleSolution, "nodes"> {
  /** A user's solver does not say. */
  nodes: number | null;
  /** The JSON fields that a user's solver adds, or has values of its own for. */
  own?: {
    correct: boolean;
    problem: string | null;
    ramTouched: number;
    stackPeak: number;
    costModel: string;
  };
}

/** The board must be one that can reach `goal`. */
export async function solveWithOwn(
  { solver }: OwnSolver,
  board: Board,
  goal: Goal,
  reference: PuzzleFirmware,
): Promise<Solved> {
  const solved = reference.goalBoard(board, goal);
  const answer = findMoves(solver, board, solved);
  const { items: moves, cycles, ramTouched, stackPeak } = answer;
  const problem = mistakeInSolution(answer, board, solved)?.sentence ?? null;
  const { bound } = await fewestMoves(reference, board, solved);
  const optimal = !problem && moves.length === bound;
  const { costModel } = solver.machine.options;
  const own = { correct: !problem, problem, ramTouched, stackPeak, costModel };
  return { moves, optimal, bound, nodes: null, cycles, own };
}

/** Stops at the first wrong board, so that all which are printed can be solved. */
export function printOwnShuffles(
  { name, solver }: OwnSolver,
  goal: Board,
  { moves, count }: { moves: number; count: number },
  reference: PuzzleFirmware,
): void {
  const boards = shuffledBoards(solver, goal, moves);
  for (let nth = 1; nth <= count; nth++) {
    const { board } = boards.next().value;
    const mistake = mistakeInShuffle(board, nth, goal, reference);
    if (mistake) {
      printError(`${name} is wrong: ${mistake.sentence}`);
      raiseStatus(STATUS.no);
      return;
    }
    print(board.tiles.join(" "));
  }
}
