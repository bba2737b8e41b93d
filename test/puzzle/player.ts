// Starts the game, and reads back what it shows and what it has saved.
import { readFileSync } from "node:fs";
import { packagePath } from "../../host/files/package.js";
import { encodeCard } from "../../host/games/puzzle/encode-card.js";
import { parseBoard } from "../../host/games/puzzle/read.js";
import { Handset } from "../../host/index.js";
import { keysFor, solve } from "./oracle.js";

export const golden = (name) => new URL(`golden/${name}.png`, import.meta.url);
export const romFile = (path) => readFileSync(packagePath("roms/puzzle", path));
export const load = (options) => Handset.load("puzzle", { seed: 42, ...options });
export const newGame = async (options) => (await load(options)).play("select select");

/** What seed 42 deals with the settings as they come. */
const DEALT = parseBoard("8 1 6 4 10 5 12 0 14 13 7 2 15 9 3 11");
export const WINNING_KEYS = keysFor(DEALT, (await solve(DEALT)).moves);
export const WIN = `${WINNING_KEYS.join(" ")} wait:90`;

/** Rows of the screen, as text that is quick to compare. */
export const rows = (handset, from, to) =>
  Buffer.from(handset.read(from * 352, (to - from) * 352)).toString("base64");
export const tray = (handset) => rows(handset.run(5), 22, 190);

/** A card with a 160x160 picture whose pixels are `colourAt(x, y)`. */
export function pictureCard(colourAt, board, goal) {
  const pixels = Array.from({ length: 160 * 160 }, (_, i) => [
    ...colourAt(i % 160, Math.floor(i / 160)),
    255,
  ]);
  return encodeCard({
    board,
    goal,
    picture: { width: 160, height: 160, data: Uint8Array.from(pixels.flat()) },
  });
}

const OWN_GAME_AT = 104;
const GAME_BYTES = 456;

/** The parts of a store. `own` is the player's saved game, and `card` the one with the card's board or picture. */
export function saved({ store }) {
  const bytes = Buffer.concat([store], OWN_GAME_AT + 2 * GAME_BYTES);
  const gameAt = (at) => ({
    moves: bytes.readInt32LE(at),
    millis: bytes.readInt32LE(at + 4),
    assisted: bytes[at + 20] === 1,
    side: bytes[at + 24],
    dealt: bytes.toString("hex", at + 24, at + 112),
    bytes: bytes.toString("hex", at, at + GAME_BYTES),
  });
  return {
    // All but the sound, which is one setting for every game.
    settings: [...bytes.subarray(0, 21)],
    own: gameAt(OWN_GAME_AT),
    card: gameAt(OWN_GAME_AT + GAME_BYTES),
  };
}
