// What the `handset puzzle` commands call. They work on a board of their own, and leave the game alone.
import { panic, Random, reserve, reserveBytes } from "handset-sim/sdk";
import { readCardBoard } from "./card";
import { BOARD_BYTES, Board, Goal, MAX_SIDE, MIN_SIDE } from "./rules/board";
import { blankRowsAway, canReach, inversions } from "./rules/parity";
import { shuffleByWalk, shuffleUniformly } from "./rules/shuffle";
import { beginSearch, bound, canSolveOptimally, continueSearch, nodes } from "./solver/optimal";
import { planLength, planMove } from "./solver/plan";
import { beginQuick, continueQuick } from "./solver/quick";
import { takeStatesSeen } from "./solver/steer";

const board = changetype<Board>(reserveBytes(BOARD_BYTES));
const random = reserve<Random>();

export function boardFromCard(): void {
  if (!readCardBoard(board)) panic("there is no board on the card");
}

export function boardTile(cell: i32): i32 {
  return board.tileAt(cell);
}

export function boardDistance(): i32 {
  return board.distance;
}

export function boardInversions(): i32 {
  return inversions(board);
}

export function boardBlankRowsAway(): i32 {
  return blankRowsAway(board, board.goal);
}

export function boardCanReach(goal: Goal): bool {
  return canReach(board, goal);
}

export function shuffleSeed(seed: i32): void {
  random.setSeed(seed);
}

export function shuffleWalk(width: i32, height: i32, goal: Goal, moves: i32): void {
  resetBoard(width, height, goal);
  shuffleByWalk(board, random, moves);
}

export function shuffleUniform(width: i32, height: i32, goal: Goal): void {
  resetBoard(width, height, goal);
  shuffleUniformly(board, random);
}

function resetBoard(width: i32, height: i32, goal: Goal): void {
  if (min(width, height) < MIN_SIDE || max(width, height) > MAX_SIDE) panic("a board is from 2x2 to 6x6");
  board.reset(width, height, goal);
}

/** Returns the number of states visited. */
export function solveQuick(): i32 {
  requireSolvable();
  beginQuick(board);
  while (!continueQuick());
  return takeStatesSeen();
}

/** False if there are no tables for a board of this size. */
export function searchBegin(): bool {
  requireSolvable();
  if (!canSolveOptimally(board)) return false;
  beginSearch(board);
  return true;
}

/** True once the solution is found. */
export function searchContinue(budget: i32): bool {
  return continueSearch(budget);
}

export function searchBound(): i32 {
  return bound;
}

/** The nodes tried so far, 24 bits at a time, since exports return 32. */
export function searchNodes(part: i32): i32 {
  return <i32>(nodes >> (24 * part)) & 0xffffff;
}

export function solutionLength(): i32 {
  return planLength();
}

/** Makes a move of the solution on the board, and returns the tile that slid. */
export function solutionPlay(index: i32): i32 {
  return board.move(planMove(index));
}

function requireSolvable(): void {
  if (!board.isWellFormed || !canReach(board, board.goal)) panic("there is no solvable board");
}
