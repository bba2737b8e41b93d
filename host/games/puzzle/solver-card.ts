// A solver's card always spells its goal out, so that no solver has to know what "spiral" means.
import { decodeText } from "../../base/decode-text.js";
import { InputError } from "../../base/errors.js";
import { findRom } from "../../loader/find-rom.js";
import { looksLikePicture } from "./card.js";
import { encodeCard } from "./encode-card.js";
import { explainVerdict } from "./explain.js";
import { PuzzleFirmware } from "./firmware.js";
import { parseBoard } from "./read.js";

/** Returns what makes a solver's card of a file. As in the game, the goal is the first named one that the board can reach. */
export async function solverCardMaker() {
  const firmware = new PuzzleFirmware((await findRom("puzzle")).rom);
  return (file: Uint8Array, warn?: (text: string) => void): Uint8Array => {
    if (looksLikePicture(file)) throw new InputError("a solver opens a board, not a picture");
    const board = parseBoard(decodeText(file));
    const verdict = firmware.check(board, "last");
    const goal = verdict.solvable ? "last" : verdict.otherGoals.at(0);
    if (!goal) throw new InputError(explainVerdict(verdict, board, "last"));
    if (goal !== "last") warn?.(`the board cannot reach the goal "last", so its goal is "${goal}"`);
    return encodeCard({ board, goal: firmware.goalBoard(board, goal) });
  };
}
