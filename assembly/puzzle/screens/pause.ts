import { drawSoftKeys, drawTitleBar } from "handset-sim/sdk";
import { game, restartGame } from "../session";
import { askFor, Help } from "./play";
import { clockText, isAccept, isBack, menu, previousScreen, Screen, show } from "./screen";
import { soundSetting, toggleSound } from "./sounds";

enum Item {
  HINT,
  SOLVE,
  RESTART,
  NEW_GAME,
  SOUND,
  HELP,
  MAIN_MENU,
}

export function openPause(): void {
  const back =
    previousScreen === Screen.HELP ? Item.HELP : previousScreen === Screen.SETUP ? Item.NEW_GAME : 0;
  menu.open(Item.MAIN_MENU + 1, back);
}

export function pauseKey(code: i32): void {
  if (isBack(code)) show(Screen.PLAY);
  if (!isAccept(code)) return;
  const item = menu.selected;
  if (item === Item.SOUND) toggleSound();
  else if (item === Item.NEW_GAME) show(Screen.SETUP);
  else if (item === Item.HELP) show(Screen.HELP);
  else if (item === Item.MAIN_MENU) show(Screen.TITLE);
  else {
    if (item === Item.RESTART) restartGame();
    else askFor(item === Item.HINT ? Help.HINT : Help.SOLVE);
    show(Screen.PLAY);
  }
}

export function drawPause(): void {
  drawTitleBar("Paused", clockText(game.millis));
  menu.draw();
  menu.item("Hint", "5");
  menu.item("Solve it for me", "0");
  menu.item("Start over");
  menu.item("New game");
  menu.item("Sound", soundSetting());
  menu.item("Help");
  menu.item("Main menu");
  drawSoftKeys("Select", "Resume");
}
