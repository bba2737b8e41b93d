import { InputError } from "../base/errors.js";
import { MIB } from "../base/numbers.js";
import type { Rom } from "../rom/rom.js";
import { solvedGame } from "./solver.js";

/** The most that any game reads; each format has a limit of its own too. */
export const MAX_OPENED_BYTES = 32 * MIB;

/** `warn` hears of a doubtful reading. */
type CardMaker = (file: Uint8Array, warn?: (text: string) => void) => Uint8Array;

/** What turns a user's maze, board or picture into a card for a bundled game or a solver. */
export async function cardMakerFor(rom: Rom): Promise<CardMaker> {
  // A solver may have any id, a game's included.
  const isPuzzleGame = rom.id === "puzzle" && rom.module.exports.has("boardFromCard");
  const game = isPuzzleGame ? null : solvedGame(rom);
  if (game === "puzzle") return (await import("./puzzle/solver-card.js")).solverCardMaker();
  if (game === "maze" || rom.id === "maze") return (await import("./maze/card.js")).cardFromFile;
  if (rom.id === "puzzle") return (await import("./puzzle/card.js")).cardFromFile;
  throw new InputError(
    'only the maze, the puzzle and their solvers can open a file, and a solver\'s entry must export "mazeSolverV1" or "puzzleSolverV1"; give another ROM its data as a card (--card)',
  );
}
