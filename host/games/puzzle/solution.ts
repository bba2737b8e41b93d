// Solutions and shuffles from any puzzle solver, the bundled ones included. A goal here is the solved board.
import type { Answer, Cost, SolverRom } from "../solver.js";
import type { Board } from "./board.js";
import { encodeCard } from "./encode-card.js";
import type { PuzzleFirmware } from "./firmware.js";

/** This proves all but the hardest 4x4 boards, and takes the host about a second. */
const REFERENCE_CYCLES = 2_000_000_000;

/** What the bundled firmware can prove: no solution has fewer moves than `bound`, and perhaps one has that many. */
export async function fewestMoves(
  reference: PuzzleFirmware,
  board: Board,
  goal: Board,
): Promise<{ bound: number; isReached: boolean }> {
  reference.check(board, goal);
  const { optimal, moves, bound } = await reference.solve({ maxCycles: REFERENCE_CYCLES });
  return { bound: optimal ? moves.length : bound, isReached: optimal };
}

/** `search` is the export that searches. The moves are as the solver gave them, and are not checked. */
export function findMoves(solver: SolverRom, board: Board, goal: Board, search = "solve"): Answer {
  solver.load(encodeCard({ board, goal }));
  return solver.solve(search, "nextMove");
}

/** Endless boards, from one power-on and so from one generator. They are not checked. */
export function* shuffledBoards(
  solver: SolverRom,
  goal: Board,
  moves: number,
  shuffle = "shuffle",
): Generator<{ board: Board; cost: Cost }, never> {
  solver.load(encodeCard({ board: goal, goal }));
  for (;;) {
    const cost = solver.measure(shuffle, moves);
    yield { board: { ...goal, tiles: goal.tiles.map((_, cell) => solver.call("boardTile", cell)) }, cost };
  }
}
