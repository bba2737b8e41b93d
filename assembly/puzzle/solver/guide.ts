// The solver as the game uses it: it thinks for part of each frame, and keeps its plan while the player follows it.
import { cycles } from "handset-sim/sdk";
import { Board, Direction } from "../rules/board";
import { beginSearch, canSolveOptimally, continueSearch } from "./optimal";
import { planLength, planMove } from "./plan";
import { solveQuickly } from "./quick";

/** Thinking stops here in each frame, which leaves enough of the 4,160,000 cycles to draw the whole screen. */
const THINK_UNTIL_CYCLE = 3_000_000;
const NODES_BETWEEN_LOOKS = 1000;
/** Ten seconds. Past that, the player gets the quick solution. */
export const PATIENCE_FRAMES = 250;

export enum Guide {
  IDLE,
  THINKING,
  READY,
}

export let guide: Guide = Guide.IDLE;
export let framesThought = 0;
export let isShortest = false;
/** How many moves of the plan have been made. */
export let movesMade = 0;

/** Call it once a frame until the guide is READY. */
export function think(board: Board): void {
  if (guide === Guide.READY) return;
  if (guide === Guide.IDLE) {
    guide = Guide.THINKING;
    framesThought = 0;
    if (canSolveOptimally(board)) beginSearch(board);
  }
  if (!canSolveOptimally(board) || framesThought === PATIENCE_FRAMES) {
    solveQuickly(board);
    becomeReady(false);
    return;
  }
  framesThought++;
  while (guide === Guide.THINKING && cycles() < THINK_UNTIL_CYCLE) {
    if (continueSearch(NODES_BETWEEN_LOOKS)) becomeReady(true);
  }
}

function becomeReady(shortest: bool): void {
  guide = Guide.READY;
  isShortest = shortest;
  movesMade = 0;
}

export function advisedMove(): Direction {
  return planMove(movesMade);
}

export function movesLeft(): i32 {
  return planLength() - movesMade;
}

export function noteMove(direction: Direction): void {
  if (guide === Guide.READY && direction === advisedMove() && movesLeft() > 1) movesMade++;
  else forgetPlan();
}

export function forgetPlan(): void {
  guide = Guide.IDLE;
}
