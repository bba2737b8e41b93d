// The classic shuffle: walk the blank at random from the goal, so that the board can always be solved.
import { board, NOWHERE, random } from "handset-sim/sdk/puzzle-solver";

export function shuffle(moves: i32): void {
  board.reset();
  let made = 0;
  while (made < moves || board.isSolved) {
    const next = board.neighbour(board.blank, random.nextInt(2000) / 500);
    if (next === NOWHERE) continue;
    board.swap(board.blank, next);
    made++;
  }
}
