// IDA*: depth-first passes for a solution of `bound` moves, with the bound raised by two after each failure.
import { reserveBytes } from "handset-sim/sdk";
import { BOARD_BYTES, Board, Goal } from "../rules/board";
import { NO_SHAPE, shapeOf } from "../tables/layout";
import { loadAutomaton } from "./automaton";
import { beginPass, descend, nodesTried, Outcome, planPath, setCeiling } from "./descent";
import { DIRECT, MIRRORED, prepareView } from "./estimate";
import { beginPlan } from "./plan";

// The estimate falls further short the further a board is from the goal, so a path that has no moves to spare
// early on is seldom the solution. Each bound therefore gets a cheap probe first, which keeps two moves in
// hand until PROBE_TRUST are left, and two more for each PROBE_STRIDE before that. Whatever it finds is
// optimal, because the full pass at the bound below failed.
const PROBE_TRUST = 26;
const PROBE_STRIDE = 12;

const board = changetype<Board>(reserveBytes(BOARD_BYTES));
let turned = false;
let distance = 0;
let directScore = 0;
let mirroredScore = 0;
let probing = false;

/** No solution is shorter than this. */
export let bound = 0;
export let nodes: i64 = 0;

export function canSolveOptimally(puzzle: Board): bool {
  return shapeOf(puzzle.width, puzzle.height) !== NO_SHAPE;
}

/** `puzzle` must be solvable, and of a shape that has tables. */
export function beginSearch(puzzle: Board): void {
  const shape = shapeOf(puzzle.width, puzzle.height);
  board.restate(puzzle, Goal.FIRST);
  turned = puzzle.goal !== Goal.FIRST;
  loadAutomaton(shape);
  distance = board.distance;
  directScore = prepareView(board, shape, DIRECT);
  mirroredScore = prepareView(board, shape, MIRRORED);
  bound = distance + 2 * max(directScore, mirroredScore);
  nodes = 0;
  startPass(true);
}

/** Tries about `budget` more boards. True once the plan holds a shortest solution. */
export function continueSearch(budget: i32): bool {
  while (budget > 0) {
    const outcome = bound === 0 ? Outcome.FOUND : descend(budget);
    if (bound > 0) nodes += nodesTried;
    budget -= nodesTried;
    if (outcome === Outcome.FOUND) {
      beginPlan(turned);
      planPath();
      return true;
    }
    if (outcome === Outcome.EXHAUSTED) {
      if (!probing) bound += 2;
      startPass(!probing);
    }
  }
  return false;
}

function startPass(probe: bool): void {
  probing = probe && bound > PROBE_TRUST + 1;
  beginPass(board, directScore, mirroredScore, bound);
  for (let depth = 1; depth <= bound; depth++) {
    const left = bound - depth;
    const inHand = probing && left > PROBE_TRUST ? 2 + 2 * ((left - PROBE_TRUST - 1) / PROBE_STRIDE) : 0;
    setCeiling(depth, (left - inHand - distance - depth) / 2);
  }
}
