// The game being played, and what each change to it must update: the solver's plan, the records and the store.
import { Random, reserve, reserveBytes, seed } from "handset-sim/sdk";
import { cardHasPicture, readCardBoard } from "./card";
import { BLANK, BOARD_BYTES, Board, Direction, Goal } from "./rules/board";
import { Game, isPlayable, Level } from "./rules/game";
import { isSolvable } from "./rules/parity";
import { bestFor, cardGame, dealtGame, Look, loadSave, Settings, settings, writeSave } from "./save";
import { forgetPlan, noteMove } from "./solver/guide";

const random = reserve<Random>();
/** The board that was on the card at power-on, aimed at a goal that it can reach. The commands then take it over. */
export const offered = changetype<Board>(reserveBytes(BOARD_BYTES));

/** The settings of the card's game. They start as a copy of the player's, and are never saved. */
const cardSettings = reserve<Settings>();
/** How much playing time can be lost when the power goes. */
const CLOCK_SAVE_MILLIS = 2000;

export let game: Game = dealtGame;
/** The records that the last win set. */
export let recordsSet = 0;

export enum Opening {
  NOTHING,
  GAME,
  /** A game with the card's board, which cannot reach the goal that the card names but can reach another. */
  GAME_WITH_OTHER_GOAL,
  UNSOLVABLE_BOARD,
  SOLVED_BOARD,
}

/** Reads the store and the card. A board or a picture on the card starts a game at once. */
export function openSession(): Opening {
  random.setSeed(seed());
  loadSave();
  memory.copy(changetype<usize>(cardSettings), changetype<usize>(settings), offsetof<Settings>());
  cardSettings.look = cardHasPicture() ? Look.CARD : Look.NUMBERS;
  game = gameToReplace();
  if (readCardBoard(offered)) return openCardBoard();
  if (!cardHasPicture()) return Opening.NOTHING;
  if (!game.isInProgress || game.level === Level.CUSTOM) dealGame();
  return Opening.GAME;
}

function openCardBoard(): Opening {
  const changesGoal = !isSolvable(offered) && offered.goal !== Goal.CUSTOM;
  for (let goal = Goal.LAST; changesGoal && goal <= Goal.SPIRAL && !isSolvable(offered); goal++) {
    offered.aimAt(goal);
  }
  if (!isPlayable(offered)) return offered.isSolved ? Opening.SOLVED_BOARD : Opening.UNSOLVABLE_BOARD;
  game = cardGame;
  if (!game.isInProgress || game.level !== Level.CUSTOM || !game.dealt.equals(offered)) {
    game.dealt.copy(offered);
    game.begin(Level.CUSTOM);
  }
  return changesGoal && !game.started ? Opening.GAME_WITH_OTHER_GOAL : Opening.GAME;
}

/** Where a new game goes. While a picture is on the card, every game is the card's. */
export function gameToReplace(): Game {
  return cardHasPicture() ? cardGame : dealtGame;
}

export function settingsOf(which: Game): Settings {
  return which === cardGame ? cardSettings : settings;
}

/** Whether there is a game to go on with. Once the card's board is won, that is the player's own again. */
export function findGameInProgress(): bool {
  if (!game.isInProgress) game = gameToReplace();
  return game.isInProgress;
}

export function dealGame(): void {
  game = gameToReplace();
  const chosen = settingsOf(game);
  game.deal(chosen.side, chosen.level, chosen.goal, random);
  forgetPlan();
  writeSave();
}

export function runClock(millis: i32): void {
  const before = game.millis;
  game.passTime(millis);
  if (game.millis / CLOCK_SAVE_MILLIS !== before / CLOCK_SAVE_MILLIS) writeSave();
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
