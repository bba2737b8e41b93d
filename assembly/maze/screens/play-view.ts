import { drawSoftKeys, fillRoundRect, format, resetClip } from "handset-sim/sdk";
import { course, courseName, courseWorld, isDark } from "../game/course";
import { hasNoWayOut, NO_PAR, par, wayOut } from "../game/flow-field";
import { walk } from "../game/walk";
import { Direction, hasWay, step, turned } from "../rules/direction";
import { grid, Moves } from "../rules/grid";
import { drawCheese, mouse } from "../view/actors";
import { camera, NEAREST_ZOOM } from "../view/camera";
import { drawDarkness } from "../view/lantern";
import { drawMinimap } from "../view/minimap";
import { drawOverlay, NO_COLOR, overlay } from "../view/overlay";
import { BRIGHT_TEXT, INK, PATH_COLOR, Paint, paintOf } from "../view/palette";
import {
  clipToView,
  drawFigure,
  drawNotice,
  drawPanel,
  drawStars,
  formatTime,
  PANEL_RIGHT,
  panelLineY,
  STARS_WIDTH,
} from "../view/panel";
import { drawScenery } from "../view/scenery";
import { age } from "./screen";

const HINT_STEPS = 10;
const HINT_FRAMES = 100;
/** Larger mazes open one zoom further out. */
const LARGEST_NEAR_SIDE = 43;
const LANTERN_CELLS = 4;
const NO_WAY_OUT = "This maze has no way out";
const NO_DIAGONALS = "No diagonals in this maze";

/** The digit that moves in each direction. */
const DIGITS: StaticArray<u8> = [6, 9, 8, 7, 4, 1, 2, 3];

let hintFrames = 0;
/** The direction of the last key, if it did not move the mouse. */
let blockedWay = Direction.NONE;

/** Puts the mouse and the camera where the walk stands. */
export function resetPlayView(): void {
  mouse.placeOn(walk.cell);
  camera.zoomTo(NEAREST_ZOOM - i32(max(grid.width, grid.height) > LARGEST_NEAR_SIDE));
  camera.jumpTo(mouse.x, mouse.y);
  hintFrames = 0;
  blockedWay = Direction.NONE;
}

export function showBump(direction: Direction): void {
  blockedWay = direction;
}

export function showHint(): void {
  hintFrames = HINT_FRAMES;
}

export function drawPlay(): void {
  if (hintFrames > 0) hintFrames--;
  const showsHint = hintFrames > 0;
  clipToView();
  drawPlayfield();
  if (showsHint) drawHint();
  if (!walk.isWon || mouse.stride > 0) drawCheese(age);
  mouse.draw();
  const notice = showsHint ? "" : advice();
  if (notice.length > 0) drawNotice(notice, mouse.screenY);
  resetClip();
  drawPlayPanel();
  drawSoftKeys("Hint", "Menu");
}

/** The maze and the trail, without the actors. */
export function drawPlayfield(): void {
  const look = courseWorld();
  overlay.set(walk.canUndoRestart ? NO_COLOR : paintOf(look, Paint.TRAIL), NO_COLOR, NO_COLOR);
  drawScenery(look);
  drawOverlay((camera.cellSize - max(2, camera.cellSize >> 2)) >> 1);
  if (!isDark() || walk.isWon) return;
  const flicker = i32(age % 13 < 2 || age % 7 === 0);
  drawDarkness(mouse.screenX, mouse.screenY, LANTERN_CELLS * camera.cellSize - flicker);
}

export function drawPlayPanel(): void {
  drawPanel(courseName(course));
  drawStars(walk.stars, PANEL_RIGHT - STARS_WIDTH, panelLineY(0) + 1);
  drawFigure(1, "Steps", format("{,}", walk.steps));
  drawFigure(2, "Par", par !== NO_PAR ? format("{,}", par) : hasNoWayOut() ? "none" : "unknown");
  drawFigure(3, "Time", formatTime(walk.seconds));
  drawMinimap(courseWorld(), walk.cell, isDark() && !walk.isWon);
}

function advice(): string {
  const reason = blockedWay === Direction.NONE ? "" : reasonForBump(blockedWay);
  if (reason.length > 0 || walk.steps > 0) return reason;
  // A question before the restart would swallow a key, and so break key scripts.
  if (walk.canUndoRestart) return "0: undo the restart";
  if (hasNoWayOut()) return NO_WAY_OUT;
  return grid.moves === Moves.FOUR ? NO_DIAGONALS : "1 3 7 9 move diagonally";
}

/** Empty if a wall is the whole reason. */
function reasonForBump(direction: Direction): string {
  const isDiagonal = (direction & 1) !== 0;
  if (isDiagonal) {
    if (grid.moves === Moves.FOUR) return NO_DIAGONALS;
    return grid.moves === Moves.EIGHT ? "" : "Diagonals need both sides open";
  }
  const ways = grid.ways(walk.cell);
  const left = turned(direction, -1);
  const right = turned(direction, 1);
  if (hasWay(ways, left) && hasWay(ways, right)) {
    return format(
      "Go diagonally: {} or {}",
      min(DIGITS[left], DIGITS[right]),
      max(DIGITS[left], DIGITS[right]),
    );
  }
  if (hasWay(ways, left)) return format("Go diagonally: {}", DIGITS[left]);
  return hasWay(ways, right) ? format("Go diagonally: {}", DIGITS[right]) : "";
}

/** Dots on the next steps of the shortest way out, with a highlight that runs toward the exit. */
function drawHint(): void {
  if (wayOut(walk.cell) === Direction.NONE && !walk.isWon) {
    drawNotice(hasNoWayOut() ? NO_WAY_OUT : "No RAM for a hint from here", mouse.screenY);
  }
  const side = max(2, camera.cellSize >> 1);
  const inset = (camera.cellSize - side) >> 1;
  let cell = walk.cell;
  for (let dot = 0; dot < HINT_STEPS && wayOut(cell) !== Direction.NONE; dot++) {
    cell += step(wayOut(cell));
    const x = camera.xOf(cell) + inset;
    const y = camera.yOf(cell) + inset;
    fillRoundRect(x - 1, y - 1, side + 2, side + 2, side, INK);
    fillRoundRect(x, y, side, side, side, dot % 5 === (age >> 1) % 5 ? BRIGHT_TEXT : PATH_COLOR);
  }
}
