// The puzzle's two shuffles, and its count of inversions.
import { Random, reserve, reserveBytes } from "handset-sim/sdk";
import { BOARD_BYTES, Board, Goal } from "../../../../assembly/puzzle/rules/board";
import { inversions } from "../../../../assembly/puzzle/rules/parity";
import { shuffleByWalk, shuffleUniformly } from "../../../../assembly/puzzle/rules/shuffle";

const board = changetype<Board>(reserveBytes(BOARD_BYTES));
const random = reserve<Random>();

export function run(): i32 {
  random.setSeed(13);
  let total = 0;
  for (let i = 0; i < 30; i++) {
    board.reset(5, 5, Goal.LAST);
    shuffleByWalk(board, random, 40);
    total += inversions(board);
    shuffleUniformly(board, random);
    total += inversions(board);
  }
  return total;
}
