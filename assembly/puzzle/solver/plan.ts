import { Stack } from "handset-sim/sdk";
import { Direction, opposite } from "../rules/board";

/** Placing a tile takes at most 5 moves a step and a walk to reach it, so 35 tiles stay well below this. */
const MAX_MOVES = 2048;
const moves = Stack.reserve<u8>(MAX_MOVES);
let mirrored = false;

/** Starts a solution. `turned` says that the solver works on a board restated for the other goal. */
export function beginPlan(turned: bool): void {
  moves.clear();
  mirrored = turned;
}

export function addToPlan(direction: Direction): void {
  const move = mirrored ? opposite(direction) : direction;
  if (!moves.isEmpty && moves.peek() === opposite(move)) moves.pop();
  else moves.push(<u8>move);
}

export function planLength(): i32 {
  return moves.length;
}

export function planMove(index: i32): Direction {
  return moves[index];
}
