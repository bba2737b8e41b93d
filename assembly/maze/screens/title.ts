import { BANNER } from "handset-sim/flash";
import {
  drawSoftKeys,
  drawSprite,
  format,
  Menu,
  reserve,
  resetClip,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
  SOFT_KEYS_HEIGHT,
  setClip,
  TITLE_HEIGHT,
  translate,
} from "handset-sim/sdk";
import { currentLevel, starsEarned } from "../game/campaign";
import { CARD_COURSE, chooseCourse, courseName } from "../game/course";
import { LEVEL_COUNT, MAX_STARS } from "../game/saved";
import { cardHoldsMaze } from "../rules/card";
import { drawActor, Pose } from "../view/actors";
import { openBuild, Purpose } from "./build";
import { openCustom } from "./custom";
import { openHelp } from "./help";
import { openLevels } from "./levels";
import { age, isConfirm, needsDrawing, Screen, show } from "./screen";
import { openWatchSetup } from "./watch-setup";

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
  show(Screen.TITLE);
}

export function drawTitle(): void {
  drawSprite(BANNER, 0, 0);
  drawList();
}

export function playCard(): void {
  chooseCourse(CARD_COURSE);
  openBuild(Purpose.PLAY);
}

export function titleKey(code: i32): void {
  if (!isConfirm(code)) menu.navigate(code);
  else if (menu.selected === Item.CAMPAIGN) openLevels(currentLevel());
  else if (menu.selected === Item.CUSTOM) openCustom();
  else if (menu.selected === Item.WATCH) openWatchSetup();
  else if (menu.selected === Item.HELP) openHelp();
  else playCard();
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
}
