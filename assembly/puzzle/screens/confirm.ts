// Asks before moves are thrown away. "No" is highlighted, so pressing one key twice cannot say yes.
import {
  Anchor,
  drawSoftKeys,
  drawText,
  drawTitleBar,
  LARGE_FONT,
  SCREEN_WIDTH,
  SMALL_FONT,
} from "handset-sim/sdk";
import { gameIn, OLDEST_SLOT } from "../card-games";
import { Game } from "../rules/game";
import { dealChosenGame, game, gameToReplace, replaceOldestCardGame, restartGame } from "../session";
import { showOpening } from "./card-notices";
import { FAINT_INK, GOLD, isAccept, isBack, menu, movesText, previousScreen, Screen, show } from "./screen";

export enum Request {
  RESTART,
  NEW_GAME,
  /** The card needs the slot of the oldest card's game. */
  OPEN_CARD,
}

const QUESTIONS: StaticArray<string> = ["Start over?", "New game?", "Open this file?"];

enum Item {
  NO,
  YES,
}

let pending: Request = Request.RESTART;

/** Carries out the request at once if it loses no moves, and otherwise asks. */
export function request(wanted: Request): void {
  pending = wanted;
  if (gameAtStake().hasMovesToLose) show(Screen.CONFIRM);
  else carryOut();
}

function gameAtStake(): Game {
  if (pending === Request.OPEN_CARD) return gameIn(OLDEST_SLOT);
  return pending === Request.RESTART ? game : gameToReplace();
}

function carryOut(): void {
  if (pending === Request.OPEN_CARD) {
    replaceOldestCardGame();
    showOpening();
    return;
  }
  if (pending === Request.RESTART) restartGame();
  else dealChosenGame();
  show(Screen.PLAY);
}

export function openConfirm(): void {
  menu.open(Item.YES + 1, Item.NO);
}

export function confirmKey(code: i32): void {
  if (isAccept(code) && menu.selected === Item.YES) carryOut();
  else if (isAccept(code) || isBack(code)) show(previousScreen);
}

export function drawConfirm(): void {
  const restarts = pending === Request.RESTART;
  drawTitleBar(QUESTIONS[pending]);
  menu.draw();
  menu.item("No, keep my game");
  menu.item(restarts ? "Yes, start over" : "Yes, replace it");
  const middle = SCREEN_WIDTH / 2;
  const loss =
    pending === Request.OPEN_CARD ? "An earlier file's game would lose" : "You would lose your saved game of";
  drawText(loss, middle, 108, FAINT_INK, SMALL_FONT, Anchor.HCENTER);
  drawText(movesText(gameAtStake().moves), middle, 124, GOLD, LARGE_FONT, Anchor.HCENTER);
  drawSoftKeys("Select", "Back");
}
