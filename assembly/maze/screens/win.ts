import { STARS_28 } from "handset-sim/flash";
import {
  Anchor,
  drawRegion,
  drawSoftKeys,
  drawText,
  fillRect,
  fillRoundRect,
  format,
  LARGE_FONT,
  resetClip,
  SMALL_FONT,
} from "handset-sim/sdk";
import {
  CUSTOM_COURSE,
  chooseCourse,
  chooseNewCustomMaze,
  course,
  isLevel,
  setWatched,
} from "../game/course";
import { NO_PAR, par } from "../game/flow-field";
import { Best, best, LEVEL_COUNT, MAX_STARS } from "../game/saved";
import { BEST_TIME, FEWEST_STEPS, walk } from "../game/walk";
import { Direction } from "../rules/direction";
import { drawCheese, mouse } from "../view/actors";
import { camera, VIEW_HEIGHT, VIEW_WIDTH } from "../view/camera";
import { BRIGHT_TEXT, FRONTIER_COLOR, PANEL, PATH_COLOR, SOFT_TEXT } from "../view/palette";
import { clipToView } from "../view/panel";
import { drawPlayfield, drawPlayPanel } from "./play-view";
import { age, isBack, isConfirm, Screen, show } from "./screen";
import { soundWin } from "./sounds";

const STAR_FRAMES = 4;
const STAR_SIZE = 28;
/** The mouse has this long to arrive and hop before the card covers it. */
const CARD_FRAME = 2 * STAR_FRAMES;
const CARD_WIDTH = 140;
const CARD_HEIGHT = 76;
const LINE_HEIGHT = 12;
/** Keys do nothing until the stars have lit, since 5 lies among the digits that the player was pressing. */
const KEYS_FRAME = 25;
const CONFETTI = 48;
const CONFETTI_COLORS: StaticArray<i32> = [0xffd838, 0xf86080, 0x38e8c8, 0xffffff];
/** By now the last piece has fallen, and the screen is still. */
const LAST_FRAME = 75;

let recordsBroken = 0;

export function openWin(): void {
  recordsBroken = isLevel() ? walk.record(course) : 0;
  setWatched(false);
  soundWin(walk.stars, STAR_FRAMES * 40);
}

function hasNext(): bool {
  return course < LEVEL_COUNT - 1 || course === CUSTOM_COURSE;
}

export function winKey(code: i32): void {
  if (age < KEYS_FRAME) return;
  if (isBack(code)) {
    if (isLevel()) show(Screen.LEVELS);
    else show(Screen.TITLE);
  } else if (isConfirm(code) && hasNext()) {
    if (isLevel()) chooseCourse(course + 1);
    else chooseNewCustomMaze();
    show(Screen.BUILD);
  } else if (isConfirm(code)) show(Screen.PLAY);
}

export function tickWin(): void {
  if (age > LAST_FRAME) return;
  mouse.runTo(walk.cell);
  camera.glideTo(mouse.x, mouse.y);
  clipToView();
  drawPlayfield();
  if (mouse.stride > 0) drawCheese(0);
  else mouse.facing = Direction.SOUTH;
  mouse.draw(age < LAST_FRAME ? abs((age % 6) - 3) : 0);
  drawConfetti();
  if (age >= CARD_FRAME) drawCard();
  resetClip();
  drawPlayPanel();
  if (age < KEYS_FRAME) drawSoftKeys("", "");
  else drawSoftKeys(hasNext() ? "Next" : "Again", isLevel() ? "Levels" : "Menu");
}

function drawCard(): void {
  const left = (VIEW_WIDTH - CARD_WIDTH) >> 1;
  const height = CARD_HEIGHT + (walk.usedHint ? 1 : isLevel() ? 2 : 0) * LINE_HEIGHT;
  const top = mouse.screenY < VIEW_HEIGHT / 3 ? VIEW_HEIGHT - height - 4 : 4;
  fillRoundRect(left, top, CARD_WIDTH, height, 8, PATH_COLOR);
  fillRoundRect(left + 2, top + 2, CARD_WIDTH - 4, height - 4, 6, PANEL);
  drawText(headline(), VIEW_WIDTH >> 1, top + 7, BRIGHT_TEXT, LARGE_FONT, Anchor.HCENTER | Anchor.TOP);
  for (let star = 0; star < MAX_STARS; star++) {
    const litFor = age - CARD_FRAME - star * STAR_FRAMES;
    const isLit = star < walk.stars && litFor >= 0;
    const x = ((VIEW_WIDTH - STAR_SIZE) >> 1) + (star - 1) * (STAR_SIZE + 4);
    const y = top + 26 - (star === 1 ? 3 : 0) - (isLit ? max(0, 4 - litFor) : 0);
    drawRegion(STARS_28, isLit ? 0 : STAR_SIZE, 0, STAR_SIZE, STAR_SIZE, x, y);
  }
  drawCentred(verdict(), top + 59, BRIGHT_TEXT);
  if (walk.usedHint) drawCentred("No record with a hint", top + 71, SOFT_TEXT);
  else if (isLevel()) drawRecords(top + 71);
}

/** The two records are kept apart, and may come from different walks. */
function drawRecords(y: i32): void {
  const fewer = (recordsBroken & FEWEST_STEPS) !== 0;
  const steps = format(fewer ? "New fewest steps: {,}" : "Fewest steps: {,}", best(course, Best.STEPS));
  drawCentred(steps, y, fewer ? FRONTIER_COLOR : SOFT_TEXT);
  const faster = (recordsBroken & BEST_TIME) !== 0;
  const seconds = best(course, Best.SECONDS);
  const time = format(faster ? "New best time: {}:{2}" : "Best time: {}:{2}", seconds / 60, seconds % 60);
  drawCentred(time, y + LINE_HEIGHT, faster ? FRONTIER_COLOR : SOFT_TEXT);
}

function drawCentred(text: string, y: i32, color: i32): void {
  drawText(text, VIEW_WIDTH >> 1, y, color, SMALL_FONT, Anchor.HCENTER | Anchor.TOP);
}

function headline(): string {
  if (course === LEVEL_COUNT - 1) return "Maze master!";
  return walk.stars === MAX_STARS ? "Perfect!" : "Cheese!";
}

function verdict(): string {
  if (par === NO_PAR) return format("{,} steps", walk.steps);
  return walk.steps === par ? "The shortest way" : format("{,} over par", walk.steps - par);
}

/** Each piece's position is computed from its index and the time, so confetti needs no RAM. */
function drawConfetti(): void {
  for (let piece = 0; piece < (CONFETTI * walk.stars) / MAX_STARS; piece++) {
    const scatter = ((piece + 1) * 0x9e3779b1) >>> 12;
    const sway = abs(((age + piece) & 7) - 4);
    const y = age * (3 + (piece % 3)) - ((piece * 37) % 72) - 4;
    fillRect((scatter % VIEW_WIDTH) + sway, y, 2 + (sway & 1), 3 - (sway & 1), CONFETTI_COLORS[piece & 3]);
  }
}
