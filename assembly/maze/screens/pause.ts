import { drawSoftKeys, drawTitleBar, Menu, reserve } from "handset-sim/sdk";
import { course, courseName, leaveCourse } from "../game/course";
import { walk } from "../game/walk";
import { resetPlayView } from "./play-view";
import { isBack, isConfirm, needsDrawing, Screen, show } from "./screen";

const enum Item {
  RESUME,
  RESTART,
  WATCH,
  HELP,
  QUIT,
}
const LABELS: StaticArray<string> = ["Resume", "Restart", "Give up and watch", "Help", "Main menu"];

const menu = reserve<Menu>();

export function openPause(): void {
  menu.open(LABELS.length);
}

export function pauseKey(code: i32): void {
  if (isBack(code)) show(Screen.PLAY);
  else if (!isConfirm(code)) menu.navigate(code);
  else if (menu.selected === Item.RESUME) show(Screen.PLAY);
  else if (menu.selected === Item.RESTART) restart();
  else if (menu.selected === Item.WATCH) show(Screen.WATCH);
  else if (menu.selected === Item.HELP) show(Screen.HELP);
  else if (menu.selected === Item.QUIT) quit();
}

function quit(): void {
  if (walk.steps > 0) leaveCourse();
  show(Screen.TITLE);
}

function restart(): void {
  walk.restart();
  resetPlayView();
  show(Screen.PLAY);
}

export function tickPause(): void {
  if (!needsDrawing()) return;
  drawTitleBar(courseName(course), "Paused");
  menu.draw();
  for (let item = 0; item < LABELS.length; item++) menu.item(LABELS[item]);
  drawSoftKeys("Select", "Back");
}
