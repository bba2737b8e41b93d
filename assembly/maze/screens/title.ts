import { BANNER } from "handset-sim/flash";
import {
  Anchor,
  drawSoftKeys,
  drawSprite,
  drawText,
  format,
  Key,
  Menu,
  reserve,
  resetClip,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
  SMALL_FONT,
  SOFT_KEYS_HEIGHT,
  setClip,
  TITLE_HEIGHT,
  translate,
} from "handset-sim/sdk";
import { starsEarned } from "../game/campaign";
import { CARD_COURSE, canReturnToCourse, chooseCourse, courseName, returnToCourse } from "../game/course";
import { LEVEL_COUNT, MAX_STARS } from "../game/saved";
import { cardHoldsMaze } from "../rules/card";
import { drawActor, Pose } from "../view/actors";
import { ACCENT } from "../view/palette";
import { age, isConfirm, needsDrawing, Screen, show } from "./screen";

const enum Item {
  CAMPAIGN,
  CUSTOM,
  WATCH,
  HELP,
  CARD,
}

const BANNER_HEIGHT = 72;
const LANE_Y = 57;
const CHEESE_LEAD = 34;

const menu = reserve<Menu>();

export function openTitle(): void {
  menu.open(cardHoldsMaze() ? Item.CARD + 1 : Item.CARD);
}

export function drawTitle(): void {
  drawSprite(BANNER, 0, 0);
  drawList();
}

export function titleKey(code: i32): void {
  if (code === Key.NUM0 && canReturnToCourse()) {
    returnToCourse();
    show(Screen.PLAY);
  } else if (!isConfirm(code)) menu.navigate(code);
  else if (menu.selected === Item.CAMPAIGN) show(Screen.LEVELS);
  else if (menu.selected === Item.CUSTOM) show(Screen.CUSTOM);
  else if (menu.selected === Item.WATCH) show(Screen.WATCH_SETUP);
  else if (menu.selected === Item.HELP) show(Screen.HELP);
  else {
    chooseCourse(CARD_COURSE);
    show(Screen.BUILD);
  }
}

export function tickTitle(): void {
  if (needsDrawing()) drawList();
  drawSprite(BANNER, 0, 0);
  const x = ((age * 2 + 80) % (SCREEN_WIDTH + 2 * CHEESE_LEAD)) - CHEESE_LEAD - 12;
  drawActor(Pose.CHEESE, x + CHEESE_LEAD, LANE_Y - 4 + abs((age & 7) - 4));
  drawActor(Pose.SIDE + 1 + ((age >> 1) & 1), x, LANE_Y);
}

/** The banner is taller than a title bar, so the list is moved down to meet it. */
function drawList(): void {
  const shift = BANNER_HEIGHT - TITLE_HEIGHT;
  setClip(0, BANNER_HEIGHT, SCREEN_WIDTH, SCREEN_HEIGHT - SOFT_KEYS_HEIGHT - BANNER_HEIGHT);
  translate(0, shift);
  menu.draw();
  menu.item("Campaign", format("{}/{} stars", starsEarned(), LEVEL_COUNT * MAX_STARS));
  menu.item("Custom maze");
  menu.item("Watch a search");
  menu.item("Help");
  if (cardHoldsMaze()) menu.item(courseName(CARD_COURSE));
  translate(0, -shift);
  resetClip();
  drawSoftKeys("Select", "");
  // A row for this would move the others, or change where Up leads from the first, and so break key scripts.
  if (canReturnToCourse())
    drawText("0: resume your walk", SCREEN_WIDTH - 6, SCREEN_HEIGHT - 13, ACCENT, SMALL_FONT, Anchor.RIGHT);
}
