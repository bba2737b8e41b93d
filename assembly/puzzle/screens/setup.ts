import { drawSoftKeys, drawTitleBar, format, reserveBytes } from "handset-sim/sdk";
import { BOARD_BYTES, Board, Goal } from "../rules/board";
import { LEVELS, SIZES, SMALLEST_SIDE } from "../rules/game";
import { cardGame, Look } from "../save";
import { chosenSettings, gameToReplace, settingsOf } from "../session";
import { Request, request } from "./confirm";
import { isAccept, isBack, LEVEL_NAMES, menu, previousScreen, Screen, show, sidewaysStep } from "./screen";
import { cellX, drawTile, drawTray, tileSide, useTiles } from "./tray";

enum Item {
  SIZE,
  LEVEL,
  LOOK,
  GOAL,
}

const LOOK_NAMES: StaticArray<string> = ["Numbers", "Balloon", "Harbour", "Rocket", "Your picture"];
const PREVIEW_MIDDLE = 154;
const preview = changetype<Board>(reserveBytes(BOARD_BYTES));

/** The screen that Back returns to. */
let caller: Screen = Screen.TITLE;

export function openSetup(): void {
  if (previousScreen !== Screen.CONFIRM) {
    caller = previousScreen;
    chosenSettings.copy(settingsOf(gameToReplace()));
  }
  menu.open(Item.GOAL + 1);
}

export function setupKey(code: i32): void {
  if (isAccept(code)) request(Request.NEW_GAME);
  else if (isBack(code)) show(caller);
  else change(menu.selected, sidewaysStep(code));
}

function change(item: Item, step: i32): void {
  const settings = chosenSettings;
  if (item === Item.SIZE) settings.side = SMALLEST_SIDE + cycle(settings.side - SMALLEST_SIDE, step, SIZES);
  else if (item === Item.LEVEL) settings.level = cycle(settings.level, step, LEVELS);
  else if (item === Item.GOAL) settings.goal = cycle(settings.goal, step, 2);
  else settings.look = cycle(settings.look, step, gameToReplace() === cardGame ? Look.CARD + 1 : Look.CARD);
}

function cycle(value: i32, step: i32, count: i32): i32 {
  return (value + step + count) % count;
}

export function drawSetup(): void {
  const settings = chosenSettings;
  drawTitleBar("New game");
  menu.draw();
  menu.choice("Size", format("{}x{}", settings.side, settings.side));
  menu.choice("Level", LEVEL_NAMES[settings.level]);
  menu.choice("Tiles", LOOK_NAMES[settings.look]);
  menu.choice("Gap", settings.goal === Goal.LAST ? "Last" : "First");
  preview.reset(settings.side, settings.side, settings.goal);
  useTiles(settings, preview);
  drawPreview();
  drawSoftKeys("Start", "Back");
}

/** The row of the solved board that has the gap. */
function drawPreview(): void {
  const side = tileSide(preview);
  const y = PREVIEW_MIDDLE - side / 2;
  drawTray(cellX(preview, 0), y, side * preview.width, side);
  const first = preview.blank - (preview.blank % preview.width);
  for (let cell = first; cell < first + preview.width; cell++) {
    if (cell !== preview.blank) drawTile(preview, preview.tileAt(cell), cellX(preview, cell), y);
  }
}
