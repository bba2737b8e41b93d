import { drawSoftKeys, drawTitleBar, format, Menu, reserve } from "handset-sim/sdk";
import { chooseNewCustomMaze, customBraid, customSide } from "../game/course";
import { cycleSetting, hasUnsavedChanges, Setting, saveStore, setting } from "../game/saved";
import { drawExplanation, explainChoice } from "../view/explanation";
import { GENERATOR_NAMES, MOVES_NAMES } from "./names";
import { isBack, isConfirm, needsDrawing, Screen, show, sidewaysOf } from "./screen";

/** The rows are the first settings, in their order. */
const ROWS = Setting.MOVES + 1;

const GENERATOR_NOTES: StaticArray<string> = [
  "Long winding corridors",
  "and few dead ends.",
  "Grows from one spot, with",
  "many short dead ends.",
  "Every possible maze",
  "is equally likely.",
];

const MOVES_NOTES: StaticArray<string> = [
  "Diagonals too, even",
  "round a corner.",
  "Up, down, left",
  "and right only.",
  "Diagonals only where",
  "both sides are open.",
];

const menu = reserve<Menu>();

export function openCustom(): void {
  menu.open(ROWS);
}

export function customKey(code: i32): void {
  if (isBack(code) || isConfirm(code)) saveStore();
  if (isBack(code)) show(Screen.TITLE);
  else if (isConfirm(code)) {
    chooseNewCustomMaze();
    show(Screen.BUILD);
  } else if (sidewaysOf(code) !== 0) cycleSetting(menu.selected, sidewaysOf(code));
  else menu.navigate(code);
}

export function tickCustom(): void {
  if (!needsDrawing()) return;
  drawTitleBar("Custom maze");
  menu.draw();
  menu.choice("Width", format("{}", customSide(Setting.WIDTH)));
  menu.choice("Height", format("{}", customSide(Setting.HEIGHT)));
  menu.choice("Generator", GENERATOR_NAMES[setting(Setting.GENERATOR)]);
  menu.choice("Loops", format("{}%", customBraid()));
  menu.choice("Moves", MOVES_NAMES[setting(Setting.MOVES)]);
  explainRow();
  drawSoftKeys("Play", hasUnsavedChanges ? "Save" : "Back");
}

function explainRow(): void {
  if (menu.selected === Setting.GENERATOR) explainChoice(GENERATOR_NOTES, setting(Setting.GENERATOR));
  else if (menu.selected === Setting.MOVES) explainChoice(MOVES_NOTES, setting(Setting.MOVES));
  else if (menu.selected === Setting.BRAID)
    drawExplanation("The share of dead ends", "that get a second door.");
  else drawExplanation("In cells, walls included.", "Left and right change it.");
}
