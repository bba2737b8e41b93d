// The saved data: the settings, the records and the games in progress, as one block in the store.
import { reserveBytes, storeRead, storeWrite } from "handset-sim/sdk";
import { Best } from "./rules/best";
import { Board, Goal, HOMES_AT } from "./rules/board";
import {
  FIELD_BYTES,
  GAME_BYTES,
  Game,
  HISTORY_BYTES,
  LEVELS,
  Level,
  SIZES,
  SMALLEST_SIDE,
} from "./rules/game";

const VERSION = 3;
/** A higher number means a damaged store, not a later version. */
const LAST_VERSION = 255;

/** What the tiles show. */
export enum Look {
  NUMBERS,
  BALLOON,
  HARBOUR,
  ROCKET,
  /** The picture on the card. */
  CARD,
}

@unmanaged
export class Settings {
  version: i32;
  side: i32;
  level: Level;
  goal: Goal;
  look: Look;
  /** Picture tiles carry their numbers too. */
  labelled: bool;
  silent: bool;

  copy(other: Settings): void {
    memory.copy(changetype<usize>(this), changetype<usize>(other), offsetof<Settings>());
  }
}

/** How many games with a card's board or picture are kept. */
export const CARD_SLOTS = 3;
/** A slot is a game, followed by the hash of its picture. */
export const SLOT_BYTES = GAME_BYTES + 4;

const BEST_BYTES = 8;
const BESTS_AT = 32;
const GAMES_AT = BESTS_AT + SIZES * LEVELS * BEST_BYTES;
const SLOTS_AT = GAMES_AT + GAME_BYTES;
const SAVE_BYTES = SLOTS_AT + CARD_SLOTS * SLOT_BYTES;
/** Version 2 ended after the first slot's game. */
const V2_SAVE_BYTES = SLOTS_AT + GAME_BYTES;
/** In version 1 a board ended before its homes, since its goal could only be LAST or FIRST. */
const V1_GAME_BYTES = FIELD_BYTES + 2 * HOMES_AT + HISTORY_BYTES;
const V1_SAVE_BYTES = GAMES_AT + 2 * V1_GAME_BYTES;
const block = reserveBytes(SAVE_BYTES);

export const settings = changetype<Settings>(block);
export const dealtGame = changetype<Game>(block + GAMES_AT);
/** The game with the card's board or picture is in the first slot. Those of earlier cards follow, latest first. */
export const cardGame = changetype<Game>(block + SLOTS_AT);

export function bestFor(side: i32, level: Level): Best {
  return changetype<Best>(block + BESTS_AT + ((side - SMALLEST_SIDE) * LEVELS + level) * BEST_BYTES);
}

/** A store written by a later version of the game is left as it is. */
let isFromLaterVersion = false;

export function loadSave(): void {
  let length = storeRead(block, SAVE_BYTES);
  if (settings.version === 1 && length >= V1_SAVE_BYTES) {
    // Each part moves to a higher address, so the last goes first.
    upgradeGame(cardGame, block + GAMES_AT + V1_GAME_BYTES);
    upgradeGame(dealtGame, block + GAMES_AT);
    settings.version = 2;
    length = V2_SAVE_BYTES;
  }
  if (settings.version === 2 && length >= V2_SAVE_BYTES) {
    memory.fill(block + V2_SAVE_BYTES, 0, SAVE_BYTES - V2_SAVE_BYTES);
    settings.version = VERSION;
    length = SAVE_BYTES;
  }
  if (length >= SAVE_BYTES && areValid(settings)) {
    // Stores from the first release can name the card's picture, which belongs to the card's game alone.
    if (settings.look === Look.CARD) settings.look = Look.NUMBERS;
    return;
  }
  isFromLaterVersion = settings.version > VERSION && settings.version <= LAST_VERSION;
  memory.fill(block, 0, SAVE_BYTES);
  settings.version = VERSION;
  settings.side = 4;
  settings.level = Level.NORMAL;
}

function upgradeGame(game: Game, old: usize): void {
  const address = changetype<usize>(game);
  memory.copy(address + GAME_BYTES - HISTORY_BYTES, old + V1_GAME_BYTES - HISTORY_BYTES, HISTORY_BYTES);
  upgradeBoard(game.board, old + FIELD_BYTES + HOMES_AT);
  upgradeBoard(game.dealt, old + FIELD_BYTES);
  memory.copy(address, old, FIELD_BYTES);
}

function upgradeBoard(board: Board, old: usize): void {
  memory.copy(changetype<usize>(board), old, HOMES_AT);
  if (board.hasValidSize && <u32>board.goal <= <u32>Goal.FIRST) board.aimAt(board.goal);
  else board.width = 0;
}

export function writeSave(): void {
  if (!isFromLaterVersion) storeWrite(block, SAVE_BYTES);
}

function areValid(read: Settings): bool {
  return (
    read.version === VERSION &&
    <u32>(read.side - SMALLEST_SIDE) < <u32>SIZES &&
    <u32>read.level < <u32>LEVELS &&
    <u32>read.goal <= <u32>Goal.FIRST &&
    <u32>read.look <= <u32>Look.CARD
  );
}
