// Checks a solver's answers. A solution is played move by move; a shuffle is shown to the bundled firmware.
import { InputError } from "../../base/errors.js";
import { counted } from "../../base/numbers.js";
import { type Answer, GAVE_UP, LONGEST_ANSWER } from "../solver.js";
import { type Board, boardName, checkTiles } from "./board.js";
import type { PuzzleFirmware } from "./firmware.js";

/** What is wrong with an answer for a board that can reach `goal`, or null. A needlessly long solution is right. */
export function solutionProblem({ outcome, items }: Answer, board: Board, goal: Board): string | null {
  if (outcome === "out-of-memory") return GAVE_UP;
  if (outcome === "none") return "it says that there is no solution, but the board can be solved";
  const now = { ...board, tiles: [...board.tiles] };
  for (const [index, tile] of items.entries()) {
    const [from, blank] = [now.tiles.indexOf(tile), now.tiles.indexOf(0)];
    if (tile === 0) return `move ${index + 1} slides the blank (0), where it should name a tile`;
    if (from < 0) return `move ${index + 1} slides tile ${tile}, which the board does not have`;
    if (!areNeighbours(now.width, from, blank)) {
      return `move ${index + 1} slides tile ${tile}, which is not next to the blank in ${boardName(now)}`;
    }
    [now.tiles[blank], now.tiles[from]] = [tile, 0];
  }
  const made = counted(items.length, "move");
  if (items.length === LONGEST_ANSWER) return `the solution has not ended after ${made}`;
  return boardName(now) === boardName(goal)
    ? null
    : `after ${made} the board is ${boardName(now)}, not the goal`;
}

function areNeighbours(width: number, a: number, b: number): boolean {
  return Math.abs(Math.floor(a / width) - Math.floor(b / width)) + Math.abs((a % width) - (b % width)) === 1;
}

/** What is wrong with a shuffled board, which is the `nth` from 1, or null. */
export function shuffleProblem(
  board: Board,
  nth: number,
  goal: Board,
  reference: PuzzleFirmware,
): string | null {
  const shuffle = `shuffle ${nth} gives ${boardName(board)}`;
  try {
    checkTiles(board);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `${shuffle}, which is no board: ${error.message}`;
  }
  return reference.check(board, goal).solvable ? null : `${shuffle}, which cannot be solved`;
}
