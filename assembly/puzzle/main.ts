// The ROM's entry points: they hand each key and each frame to the screen that is showing.
import { KeyEvent, setTheme, updateMelody } from "handset-sim/sdk";
import { isDoublePress } from "../common/double-press";
import { drawBadBoard, drawOtherGoal, showOpening } from "./screens/card-notices";
import { confirmKey, drawConfirm, openConfirm, Request, request } from "./screens/confirm";
import { drawHelp, openHelp, scrollHelp } from "./screens/help";
import { drawPause, openPause, pauseKey } from "./screens/pause";
import { drawPlay, openPlay, playKey, playTick } from "./screens/play";
import { drawRecords } from "./screens/records";
import {
  ACCENT,
  INK,
  isAccept,
  isBack,
  menu,
  PAPER,
  previousScreen,
  repaint,
  Screen,
  screen,
  show,
  takeOpening,
  takeRepaint,
} from "./screens/screen";
import { drawSetup, openSetup, setupKey } from "./screens/setup";
import { drawTitle, openTitle, titleKey } from "./screens/title";
import { drawWin, openWin, winKey } from "./screens/win";
import { game, Opening, opening, openSession } from "./session";

export * from "./commands";

/** The last key pressed on this screen. One held since an earlier screen does not repeat here. */
let pressedHere = 0;

export function boot(): void {
  setTheme(ACCENT, PAPER, INK);
  openSession();
  if (opening === Opening.NO_FREE_SLOT) request(Request.OPEN_CARD);
  else showOpening();
  openScreen();
}

export function key(code: i32, event: KeyEvent): void {
  const doubled = isDoublePress(code, event);
  if (event === KeyEvent.PRESSED) pressedHere = code;
  if (event === KeyEvent.REPEATED && code !== pressedHere) return;
  if (screen === Screen.PLAY) playKey(code, event, doubled);
  else if (screen === Screen.OTHER_GOAL && event === KeyEvent.PRESSED) otherGoalKey(code);
  else if (event === KeyEvent.PRESSED || (event === KeyEvent.REPEATED && !isAccept(code))) menuKey(code);
  openScreen();
}

/** Any key puts the notice away. One that is not a way of saying "OK" goes on to act in the game. */
function otherGoalKey(code: i32): void {
  show(Screen.PLAY);
  openScreen();
  if (!isAccept(code) && !isBack(code)) playKey(code, KeyEvent.PRESSED, false);
}

function menuKey(code: i32): void {
  repaint();
  if (menu.navigate(code) && screen !== Screen.HELP) return;
  if (screen === Screen.TITLE) titleKey(code);
  else if (screen === Screen.SETUP) setupKey(code);
  else if (screen === Screen.PAUSE) pauseKey(code);
  else if (screen === Screen.WIN) winKey(code);
  else if (screen === Screen.CONFIRM) confirmKey(code);
  else if (isBack(code) || isAccept(code)) show(screen === Screen.BAD_BOARD ? Screen.TITLE : previousScreen);
  else if (screen === Screen.HELP) scrollHelp(code);
}

function openScreen(): void {
  if (!takeOpening()) return;
  pressedHere = 0;
  if (screen === Screen.TITLE) openTitle();
  else if (screen === Screen.SETUP) openSetup();
  else if (screen === Screen.PLAY) openPlay();
  else if (screen === Screen.PAUSE) openPause();
  else if (screen === Screen.WIN) openWin();
  else if (screen === Screen.HELP) openHelp();
  else if (screen === Screen.CONFIRM) openConfirm();
}

export function tick(): void {
  updateMelody();
  if (screen === Screen.PLAY) playTick();
  openScreen();
  if (screen === Screen.PLAY) drawPlay();
  else if (screen === Screen.TITLE) drawTitle();
  else if (screen === Screen.WIN) drawWin();
  else if (!takeRepaint()) return;
  else if (screen === Screen.SETUP) drawSetup();
  else if (screen === Screen.PAUSE) drawPause();
  else if (screen === Screen.RECORDS) drawRecords();
  else if (screen === Screen.HELP) drawHelp();
  else if (screen === Screen.CONFIRM) drawConfirm();
  else if (screen === Screen.OTHER_GOAL) drawOtherGoal(game.board.goal);
  else drawBadBoard(opening === Opening.SOLVED_BOARD);
}
