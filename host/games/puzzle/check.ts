import { attempt } from "../../base/errors.js";
import { counted } from "../../base/numbers.js";
import { type Answer, GAVE_UP, LONGEST_ANSWER, type Mistake } from "../solver.js";
import { type Board, boardName, checkTiles } from "./board.js";
import type { PuzzleFirmware } from "./firmware.js";

/** The board must be one that can reach `goal`. Null if the answer is right, as a needlessly long solution is. */
export function mistakeInSolution({ outcome, items }: Answer, board: Board, goal: Board): Mistake | null {
  const whole = (sentence: string): Mistake => ({ sentence, step: null });
  if (outcome === "out-of-memory") return whole(GAVE_UP);
  if (outcome === "none") return whole("it says that there is no solution, but the board can be solved");
  const now = { ...board, tiles: [...board.tiles] };
  for (const [made, tile] of items.entries()) {
    const flaw = flawInMove(now, tile);
    if (flaw) return { sentence: `move ${made + 1} ${flaw}`, step: made + 1 };
    const [from, blank] = [now.tiles.indexOf(tile), now.tiles.indexOf(0)];
    [now.tiles[blank], now.tiles[from]] = [tile, 0];
  }
  const moves = counted(items.length, "move");
  if (items.length === LONGEST_ANSWER) return whole(`the solution has not ended after ${moves}`);
  if (boardName(now) === boardName(goal)) return null;
  return whole(`after ${moves} the board is ${boardName(now)}, not the goal`);
}

/** The rest of a sentence that begins "move 4". */
function flawInMove(board: Board, tile: number): string | null {
  const { width, tiles } = board;
  if (tile === 0) return "slides the blank (0), where it should name a tile";
  if (!tiles.includes(tile)) return `slides tile ${tile}, which the board does not have`;
  if (areNeighbours(width, tiles.indexOf(tile), tiles.indexOf(0))) return null;
  return `slides tile ${tile}, which is not next to the blank in ${boardName(board)}`;
}

function areNeighbours(width: number, a: number, b: number): boolean {
  return Math.abs(Math.floor(a / width) - Math.floor(b / width)) + Math.abs((a % width) - (b % width)) === 1;
}

/** Checks the `nth` shuffled board, counted from 1. Null if it can be solved. */
export function mistakeInShuffle(
  board: Board,
  nth: number,
  goal: Board,
  reference: PuzzleFirmware,
): Mistake | null {
  const mistake = (flaw: string): Mistake => ({
    sentence: `shuffle ${nth} gives ${boardName(board)}, ${flaw}`,
    step: nth,
  });
  const checked = attempt(() => checkTiles(board));
  if ("problem" in checked) return mistake(`which is no board: ${checked.problem}`);
  return reference.check(board, goal).solvable ? null : mistake("which cannot be solved");
}
