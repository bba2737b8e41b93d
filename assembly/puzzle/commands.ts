// What the `handset puzzle` commands call. They work on a board of their own, and leave the game alone.
import { panic, Random, reserve, reserveBytes, seed } from "handset-sim/sdk";
import { readCardBoard } from "./card";
import { BOARD_BYTES, Board, Direction, Goal, MAX_SIDE, MIN_SIDE } from "./rules/board";
import { blankRowsAway, inversions, isInversion, isSolvable } from "./rules/parity";
import { shuffleByWalk, shuffleUniformly } from "./rules/shuffle";
import { offered as board } from "./session";
import { planLength, planMove } from "./solver/plan";
import { beginQuick, continueQuick } from "./solver/quick";
import {
  beginSolving,
  continueSolving,
  isShortest,
  isSureToBeShortest,
  lowerBound,
  nodesTried,
} from "./solver/solver";
import { takeStatesSeen } from "./solver/steer";

const SLICE_NODES = 20_000;

const retargeted = changetype<Board>(reserveBytes(BOARD_BYTES));
const random = reserve<Random>();
let isSeeded = false;
let movesRead = 0;

export function boardFromCard(): void {
  if (!readCardBoard(board)) panic("there is no board on the card");
}

export function boardTile(cell: i32): i32 {
  return board.tileAt(cell);
}

/** The tile that the goal has in `cell`. */
export function boardGoalTile(cell: i32): i32 {
  return board.tileFor(cell);
}

export function boardDistance(): i32 {
  return board.distance;
}

export function boardInversions(): i32 {
  return inversions(board);
}

/** Whether the tiles in two cells are in the opposite order in the goal. */
export function boardIsInversion(earlier: i32, later: i32): bool {
  return isInversion(board, earlier, later);
}

export function boardBlankRowsAway(): i32 {
  return blankRowsAway(board);
}

export function boardCanReach(goal: Goal): bool {
  if (goal === board.goal) return isSolvable(board);
  retargeted.copy(board);
  retargeted.aimAt(goal);
  return isSolvable(retargeted);
}

export function shuffleSeed(value: i32): void {
  random.setSeed(value);
  isSeeded = true;
}

export function shuffleWalk(width: i32, height: i32, goal: Goal, moves: i32): void {
  resetBoard(width, height, goal);
  shuffleByWalk(board, random, moves);
}

export function shuffleUniform(width: i32, height: i32, goal: Goal): void {
  resetBoard(width, height, goal);
  shuffleUniformly(board, random);
}

/** The goal CUSTOM is that of the board last read from the card. */
function resetBoard(width: i32, height: i32, goal: Goal): void {
  if (min(width, height) < MIN_SIDE || max(width, height) > MAX_SIDE) panic("a board is from 2x2 to 6x6");
  board.reset(width, height, goal);
  if (!board.isWellFormed) panic("there is no such goal");
}

/** Returns the number of states visited. */
export function solveQuick(): i32 {
  requireSolvable();
  beginQuick(board);
  while (!continueQuick());
  return takeStatesSeen();
}

/** Starts the default solver. False if it may settle for a solution that is not the shortest. */
export function searchBegin(): bool {
  requireSolvable();
  beginSolving(board);
  return isSureToBeShortest(board);
}

/** True once the solution is found. */
export function searchContinue(budget: i32): bool {
  return continueSolving(budget);
}

/** Whether the solution that was found is proved shortest. */
export function searchIsShortest(): bool {
  return isShortest;
}

export function searchBound(): i32 {
  return lowerBound();
}

/** The nodes tried so far, 24 bits at a time, since exports return 32. */
export function searchNodes(part: i32): i32 {
  return <i32>(nodesTried() >> (24 * part)) & 0xffffff;
}

export function solutionLength(): i32 {
  return planLength();
}

export function solutionDirection(index: i32): Direction {
  return planMove(index);
}

/** Makes a move of the solution on the board, and returns the tile that slid. */
export function solutionPlay(index: i32): i32 {
  return board.move(planMove(index));
}

// The rest, with `boardTile`, is the interface that anyone's solver has, so that all are measured alike.

export function puzzleSolverV1(): void {}

/** The default solver, in one call. */
export function solve(): bool {
  searchBegin();
  while (!continueSolving(SLICE_NODES));
  movesRead = 0;
  return true;
}

/** The quick solver. */
export function solveByRows(): bool {
  solveQuick();
  movesRead = 0;
  return true;
}

export function nextMove(): i32 {
  return movesRead < planLength() ? solutionPlay(movesRead++) : -1;
}

/** The walk. */
export function shuffle(moves: i32): void {
  if (!isSeeded) shuffleSeed(seed());
  shuffleWalk(board.width, board.height, board.goal, moves);
}

/** The uniform shuffle, which has no use for a length. */
export function shuffleEvenly(_moves: i32): void {
  if (!isSeeded) shuffleSeed(seed());
  shuffleUniform(board.width, board.height, board.goal);
}

function requireSolvable(): void {
  if (!board.isWellFormed || !isSolvable(board)) panic("there is no solvable board");
}
