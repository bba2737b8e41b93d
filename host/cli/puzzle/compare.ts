import { InputError } from "../../base/errors.js";
import { writeWhole } from "../../files/write.js";
import { type Board, boardName, type Goal, type Size } from "../../games/puzzle/board.js";
import {
  type BoardRound,
  boardRound,
  compareShuffles,
  SHUFFLED_BOARDS,
  type Shuffles,
} from "../../games/puzzle/compare.js";
import { explainVerdict } from "../../games/puzzle/explain.js";
import { LOADER, PuzzleFirmware, SOLVER_ENTRIES } from "../../games/puzzle/firmware.js";
import { parseBoards } from "../../games/puzzle/read.js";
import { offersJob } from "../../games/solver.js";
import { findRom } from "../../loader/find-rom.js";
import { BOARD_LENGTHS, shuffleTable } from "../../report/compare/tables.js";
import {
  bundledContestants,
  ownContestants,
  printHeading,
  printTrialJson,
  printUnits,
  RoundPrinter,
  reportProblems,
} from "../compare.js";
import { progress, warn } from "../output.js";
import { type CompareFlags, findSolvers } from "../solver-roms.js";
import { printTable } from "../table.js";
import { readGoal, sizeFor, type WithGoalText } from "./goal.js";
import { type BoardFlags, readBoardInput } from "./input.js";

/** On 4x4, walks of these lengths from this seed give ever harder boards, all within the reach of plain IDA*. */
const WALKS = [12, 40, 90, 120, 160, 240];
const WALK_SEED = 1;

export type PuzzleCompareFlags = CompareFlags & WithGoalText<BoardFlags>;

export async function compare(words: string[], flags: PuzzleCompareFlags): Promise<void> {
  const hasInput = words.length > 0 || flags.file !== undefined;
  const given = hasInput ? readBoardInput(words, { ...flags, goal: "last" }, parseBoards) : [];
  const goal = readGoal(flags.goal, flags.size, given);
  const game = await findRom("puzzle");
  const reference = new PuzzleFirmware(game.rom);
  const boards = hasInput
    ? solvableAmong(given, goal, reference)
    : deal(sizeFor(goal, flags.size), goal, reference);
  const bundled = bundledContestants(game, LOADER, SOLVER_ENTRIES, flags);
  const own = ownContestants(await findSolvers(flags, "puzzle", "solve a board", "shuffle"), bundled, flags);

  const solvers = [...bundled, ...own.filter(({ found }) => offersJob(found.rom, "solve a board"))];
  printUnits(bundled, flags);
  const printer = new RoundPrinter<BoardRound>(boards.length, BOARD_LENGTHS, flags, () => ({}));
  for (const [nth, board] of boards.entries()) {
    progress(() => `board ${nth + 1} of ${boards.length}`);
    printer.add(await boardRound(board, reference.goalBoard(board, goal), solvers, reference));
  }

  const shufflers = own.filter(({ found }) => offersJob(found.rom, "shuffle"));
  const shuffles =
    shufflers.length > 0 || !hasInput
      ? compareShuffles(bundled[0], shufflers, reference.goalBoard(boards[0], goal), reference)
      : null;
  if (shuffles) printShuffles(shuffles, flags);
  if (flags.report === undefined) return;
  const { renderPuzzleReport } = await import("../../report/compare/puzzle.js");
  writeWhole(flags.report, renderPuzzleReport(printer.rounds, shuffles, bundled[0].solver.machine));
}

/** A search for a solution that does not exist need never end, so no solver is given such a board. */
function solvableAmong(boards: Board[], goal: Goal, reference: PuzzleFirmware): Board[] {
  const verdicts = boards.map((board) => ({ board, verdict: reference.check(board, goal) }));
  const reasons = verdicts
    .filter(({ verdict }) => !verdict.solvable)
    .map(({ board, verdict }) => `${boardName(board)}: ${explainVerdict(verdict, board, goal)}`);
  if (reasons.length === boards.length) throw new InputError(`there is no solvable board. ${reasons[0]}`);
  for (const reason of reasons) warn(`left out ${reason}`);
  return verdicts.filter(({ verdict }) => verdict.solvable).map(({ board }) => board);
}

function deal({ width, height }: Size, goal: Goal, firmware: PuzzleFirmware): Board[] {
  return WALKS.map(
    (moves) => firmware.shuffles(WALK_SEED, { method: "walk", moves, width, height, goal }).next().value,
  );
}

function printShuffles(shuffles: Shuffles, flags: CompareFlags): void {
  const trials = [shuffles.uniform, ...shuffles.trials];
  if (flags.json) {
    const unknown = { meanDistance: null, differentBoards: null, blankCells: null };
    for (const trial of trials) printTrialJson(trial, null, (!trial.mistake && trial.work) || unknown);
  } else {
    printHeading(`Shuffles, by ${SHUFFLED_BOARDS} boards each`);
    printTable(shuffleTable(shuffles));
  }
  reportProblems(trials, flags);
}
