import {
  Anchor,
  drawSoftKeys,
  drawText,
  fillGradient,
  fillRoundRect,
  format,
  SCREEN_WIDTH,
  SMALL_FONT,
  TITLE_HEIGHT,
  translate,
} from "handset-sim/sdk";
import { findGameInProgress, game } from "../session";
import { ACCENT, INK, isAccept, menu, PAPER, previousScreen, Screen, show, takeRepaint } from "./screen";
import { eased, SLIDE_FRAMES } from "./slide";
import { soundSetting, toggleSound } from "./sounds";
import { drawLetteredTile, rowColor } from "./tiles";
import { FLOOR } from "./tray";

enum Item {
  CONTINUE,
  NEW_GAME,
  RECORDS,
  SOUND,
  HELP,
}

const LETTERS: StaticArray<string> = ["P", "U", "Z", "Z", "L", "E"];
const LETTER_SIDE = 24;
const LOGO_LEFT = (SCREEN_WIDTH - 7 * LETTER_SIDE) / 2;
const LOGO_TOP = 16;
/** The letters rest for this long, and then slide across the gap one after another. */
const REST_FRAMES = 40;
const SWEEP_FRAMES = REST_FRAMES + 6 * SLIDE_FRAMES;
const HEADER_HEIGHT = 70;

let firstItem: Item = Item.NEW_GAME;
let frame = 0;

export function openTitle(): void {
  firstItem = findGameInProgress() ? Item.CONTINUE : Item.NEW_GAME;
  const back =
    previousScreen === Screen.RECORDS ? Item.RECORDS : previousScreen === Screen.HELP ? Item.HELP : 0;
  menu.open(Item.HELP + 1 - firstItem, back - firstItem);
  frame = 0;
}

export function titleKey(code: i32): void {
  if (!isAccept(code)) return;
  const item = firstItem + menu.selected;
  if (item === Item.CONTINUE) show(Screen.PLAY);
  else if (item === Item.NEW_GAME) show(Screen.SETUP);
  else if (item === Item.RECORDS) show(Screen.RECORDS);
  else if (item === Item.SOUND) toggleSound();
  else show(Screen.HELP);
}

export function drawTitle(): void {
  const whole = takeRepaint();
  if (whole) {
    drawItems();
    fillGradient(0, 0, SCREEN_WIDTH, HEADER_HEIGHT, ACCENT, PAPER);
    drawText("Slide the tiles into order", SCREEN_WIDTH / 2, 50, INK, SMALL_FONT, Anchor.HCENTER);
    drawSoftKeys("Select", "");
  }
  if (whole || frame % SWEEP_FRAMES >= REST_FRAMES) drawLogo();
  frame = (frame + 1) % (2 * SWEEP_FRAMES);
}

function drawItems(): void {
  translate(0, HEADER_HEIGHT - TITLE_HEIGHT);
  menu.draw();
  if (firstItem === Item.CONTINUE)
    menu.item("Continue", format("{}x{}", game.board.width, game.board.height));
  menu.item("New game");
  menu.item("Records");
  menu.item("Sound", soundSetting());
  menu.item("Help");
  translate(0, TITLE_HEIGHT - HEADER_HEIGHT);
}

function drawLogo(): void {
  fillRoundRect(LOGO_LEFT - 2, LOGO_TOP - 2, 7 * LETTER_SIDE + 4, LETTER_SIDE + 6, 5, FLOOR);
  const rightwards = frame < SWEEP_FRAMES;
  for (let letter = 0; letter < LETTERS.length; letter++) {
    const turn = rightwards ? LETTERS.length - 1 - letter : letter;
    const moving = (frame % SWEEP_FRAMES) - REST_FRAMES - turn * SLIDE_FRAMES;
    const start = LOGO_LEFT + (rightwards ? letter : letter + 1) * LETTER_SIDE;
    const end = start + (rightwards ? LETTER_SIDE : -LETTER_SIDE);
    const x = moving < 0 ? start : eased(start, end, min(moving, SLIDE_FRAMES - 1));
    drawLetteredTile(x, LOGO_TOP + 1, LETTER_SIDE, rowColor(letter), LETTERS[letter]);
  }
}
