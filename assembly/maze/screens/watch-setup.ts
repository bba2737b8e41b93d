import { drawSoftKeys, drawTitleBar, format, Menu, reserve } from "handset-sim/sdk";
import { isUnlocked } from "../game/campaign";
import { CARD_COURSE, chooseCourse, course, courseName } from "../game/course";
import { cycleSetting, hasUnsavedChanges, LEVEL_COUNT, Setting, saveStore, setting } from "../game/saved";
import { cardHoldsMaze } from "../rules/card";
import { explainChoice } from "../view/explanation";
import { SEARCH_NAMES } from "./names";
import { isBack, isConfirm, needsDrawing, Screen, show, sidewaysOf } from "./screen";
import { stepsASecond } from "./watch-state";

const enum Row {
  MAZE,
  SEARCH,
  SPEED,
  COUNT,
}

const COURSE_COUNT = CARD_COURSE + 1;

const EXPLANATIONS: StaticArray<string> = [
  "Presses on, and backs up",
  "at each dead end.",
  "Spreads like water, and",
  "finds the fewest steps.",
  "Aims at the exit, and finds",
  "the shortest distance.",
];

const menu = reserve<Menu>();

export function openWatchSetup(): void {
  menu.open(Row.COUNT);
}

export function watchSetupKey(code: i32): void {
  const by = sidewaysOf(code);
  if (isBack(code) || isConfirm(code)) saveStore();
  if (isBack(code)) show(Screen.TITLE);
  else if (isConfirm(code)) show(Screen.BUILD);
  else if (by === 0) menu.navigate(code);
  else if (menu.selected === Row.MAZE) chooseCourse(nextCourse(by));
  else cycleSetting(menu.selected === Row.SEARCH ? Setting.SEARCH : Setting.SPEED, by);
}

/** Skips locked levels, so as not to spoil them, and a card that is not there. */
function nextCourse(by: i32): i32 {
  let next = course;
  do next = (next + by + COURSE_COUNT) % COURSE_COUNT;
  while (next < LEVEL_COUNT ? !isUnlocked(next) : next === CARD_COURSE && !cardHoldsMaze());
  return next;
}

export function tickWatchSetup(): void {
  if (!needsDrawing()) return;
  drawTitleBar("Watch a search");
  menu.draw();
  menu.choice("Maze", courseName(course));
  menu.choice("Search", SEARCH_NAMES[setting(Setting.SEARCH)]);
  menu.choice("Speed", format("{,} steps/s", stepsASecond()));
  explainChoice(EXPLANATIONS, setting(Setting.SEARCH));
  drawSoftKeys("Start", hasUnsavedChanges ? "Save" : "Back");
}
