// The game being played, and what each change to it must update: the solver's plan, the records and the store.
import { Random, reserve, reserveBytes, seed } from "handset-sim/sdk";
import { cardHasPicture, cardPictureHash, readCardBoard } from "./card";
import {
  bringToFront,
  emptySlot,
  freeSlot,
  NO_SLOT,
  OLDEST_SLOT,
  slotWithBoard,
  slotWithPicture,
} from "./card-games";
import { BLANK, BOARD_BYTES, Board, Direction, Goal } from "./rules/board";
import { Game, isPlayable, Level } from "./rules/game";
import { isSolvable } from "./rules/parity";
import { bestFor, cardGame, dealtGame, Look, loadSave, Settings, settings, writeSave } from "./save";
import { forgetPlan, noteMove } from "./solver/guide";

const random = reserve<Random>();
/** The board that was on the card at power-on, aimed at a goal that it can reach. The commands then take it over. */
export const offered = changetype<Board>(reserveBytes(BOARD_BYTES));

/** What the New game screen shows. They take effect only when the game is dealt, so that Back changes nothing. */
export const chosenSettings = reserve<Settings>();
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
  /** The card's game has not begun, since it would erase the moves of an earlier card's. */
  NO_FREE_SLOT,
}

/** What came of reading the card. */
export let opening: Opening = Opening.NOTHING;
let usesPicture = false;

/** Reads the store and the card. A board or a picture on the card starts a game at once. */
export function openSession(): void {
  random.setSeed(seed());
  loadSave();
  openCard();
}

function openCard(): void {
  const hasBoard = readCardBoard(offered);
  const changesGoal = hasBoard && aimAtReachableGoal(offered);
  const playsBoard = hasBoard && isPlayable(offered);
  if ((playsBoard || cardHasPicture()) && !claimSlot(playsBoard)) {
    opening = Opening.NO_FREE_SLOT;
    return;
  }
  game = playsBoard ? cardGame : gameToReplace();
  if (playsBoard) {
    if (!game.isInProgress) {
      game.dealt.copy(offered);
      game.begin(Level.CUSTOM);
    }
    opening = changesGoal && !game.started ? Opening.GAME_WITH_OTHER_GOAL : Opening.GAME;
  } else if (hasBoard) opening = offered.isSolved ? Opening.SOLVED_BOARD : Opening.UNSOLVABLE_BOARD;
  else if (usesPicture) {
    if (game.isInProgress) takeSettingsOfGame();
    else dealGame();
    opening = Opening.GAME;
  }
}

/** If a board cannot reach the goal that it names, tries the other named ones. Returns whether it had to. */
function aimAtReachableGoal(board: Board): bool {
  if (isSolvable(board) || board.goal === Goal.CUSTOM) return false;
  for (let goal = Goal.LAST; goal <= Goal.SPIRAL && !isSolvable(board); goal++) board.aimAt(goal);
  return true;
}

/** Makes `cardGame` this card's saved game, or an empty one. False if that would erase another card's moves. */
function claimSlot(playsBoard: bool): bool {
  const picture = cardHasPicture() ? cardPictureHash() : 0;
  let slot = playsBoard ? slotWithBoard(offered) : slotWithPicture(picture);
  if (slot === NO_SLOT) {
    slot = freeSlot();
    if (slot === NO_SLOT) return false;
    emptySlot(slot);
  }
  bringToFront(slot, picture);
  usesPicture = cardHasPicture();
  cardSettings.copy(settings);
  cardSettings.look = usesPicture ? Look.CARD : Look.NUMBERS;
  return true;
}

/** Gives up the oldest of the cards' games, and opens the card in its place. */
export function replaceOldestCardGame(): void {
  emptySlot(OLDEST_SLOT);
  openCard();
}

/** Makes the next game that is dealt like the present one. */
export function takeSettingsOfGame(): void {
  const chosen = settingsOf(game);
  chosen.side = game.board.width;
  chosen.level = game.level;
  chosen.goal = game.board.goal === Goal.FIRST ? Goal.FIRST : Goal.LAST;
}

/** Where a new game goes. While the card's picture is in use, every game is the card's. */
export function gameToReplace(): Game {
  return usesPicture ? cardGame : dealtGame;
}

export function settingsOf(which: Game): Settings {
  return which === cardGame ? cardSettings : settings;
}

/** Whether there is a game to go on with. Once the card's board is won, that is the player's own again. */
export function findGameInProgress(): bool {
  if (!game.isInProgress) game = gameToReplace();
  return game.isInProgress;
}

export function dealChosenGame(): void {
  settingsOf(gameToReplace()).copy(chosenSettings);
  dealGame();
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
