// The game being played, and what happens around each change to it: the guide, the records and the store.
import { Random, reserve, reserveBytes, seed } from "handset-sim/sdk";
import { cardHasPicture, readCardBoard } from "./card";
import { BLANK, BOARD_BYTES, Board, Direction } from "./rules/board";
import { Game, isPlayable, Level } from "./rules/game";
import { canReach } from "./rules/parity";
import { bestFor, cardGame, dealtGame, Look, loadSave, settings, writeSave } from "./save";
import { forgetPlan, noteMove } from "./solver/guide";

const random = reserve<Random>();
const offered = changetype<Board>(reserveBytes(BOARD_BYTES));

export let game: Game = dealtGame;
/** The records that the last win set. */
export let recordsSet = 0;

export enum Opening {
  NOTHING,
  GAME,
  UNSOLVABLE_BOARD,
  SOLVED_BOARD,
}

/** Reads the store and the card. A board or a picture on the card starts a game at once. */
export function openSession(): Opening {
  random.setSeed(seed());
  loadSave();
  if (cardHasPicture()) settings.look = Look.CARD;
  else if (settings.look === Look.CARD) settings.look = Look.NUMBERS;
  if (readCardBoard(offered)) return openCardBoard();
  if (!cardHasPicture()) return Opening.NOTHING;
  if (!game.isInProgress) dealGame();
  return Opening.GAME;
}

function openCardBoard(): Opening {
  if (!canReach(offered, offered.goal)) offered.goal ^= 1;
  if (!isPlayable(offered)) return offered.isSolved ? Opening.SOLVED_BOARD : Opening.UNSOLVABLE_BOARD;
  game = cardGame;
  if (!game.isInProgress || game.level !== Level.CUSTOM || !game.dealt.equals(offered)) {
    game.dealt.copy(offered);
    game.begin(Level.CUSTOM);
  }
  return Opening.GAME;
}

/** Whether there is a game to go on with. Once the card's is won, that is the player's own again. */
export function findGameInProgress(): bool {
  if (!game.isInProgress) game = dealtGame;
  return game.isInProgress;
}

export function dealGame(): void {
  game = dealtGame;
  game.deal(settings.side, settings.level, settings.goal, random);
  forgetPlan();
  writeSave();
}

export function restartGame(): void {
  game.restart();
  forgetPlan();
  writeSave();
}

export function markAssisted(): void {
  game.assisted = true;
  writeSave();
}

/** Returns the tile that slid, or BLANK. */
export function playMove(direction: Direction): i32 {
  const tile = game.move(direction);
  if (tile === BLANK) return BLANK;
  noteMove(direction);
  const won = game.board.isSolved && game.level !== Level.CUSTOM;
  recordsSet = won ? bestFor(game.board.width, game.level).consider(game) : 0;
  writeSave();
  return tile;
}

/** Returns the tile that slid, or BLANK. */
export function undoMove(): i32 {
  const tile = game.undo();
  if (tile === BLANK) return BLANK;
  forgetPlan();
  writeSave();
  return tile;
}
