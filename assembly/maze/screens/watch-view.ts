import {
  drawRect,
  drawSoftKeys,
  drawText,
  fillRect,
  format,
  reserve,
  resetClip,
  SCREEN_HEIGHT,
  SMALL_FONT,
} from "handset-sim/sdk";
import { PathCursor } from "../search/path";
import { Algorithm, Status, search } from "../search/state";
import { drawCheese, mouse } from "../view/actors";
import { camera, SMALL_TILE } from "../view/camera";
import { drawMinimap } from "../view/minimap";
import { drawOverlay, NO_COLOR, overlay } from "../view/overlay";
import {
  ACCENT,
  BLUEPRINT,
  BRIGHT_TEXT,
  DEAD_END_COLOR,
  DEEP_DEAD_END_COLOR,
  FRONTIER_COLOR,
  PATH_BED_COLOR,
  PATH_COLOR,
} from "../view/palette";
import {
  clipToView,
  drawFigure,
  drawNotice,
  drawPanel,
  PANEL_RIGHT,
  panelLineY,
  SWATCH_LABEL_LEFT,
} from "../view/panel";
import { drawRoute, LONGEST_ROUTE } from "../view/route";
import { drawScenery } from "../view/scenery";
import { DIRECTION_NAMES, SEARCH_NAMES } from "./names";
import { age } from "./screen";
import { foundPath, stepsASecond, watch } from "./watch-state";

const NOTICE_FRAMES = 50;
const KEYS_LEFT = 52;
const KEYS_TOP = SCREEN_HEIGHT - 17;
const MOVE_GAP = 4;

const stackTop = reserve<PathCursor>();

export function drawWatch(): void {
  const size = camera.cellSize;
  const isDfs = search.algorithm === Algorithm.DFS;
  const isRunning = search.status === Status.RUNNING;
  const isNear = size >= SMALL_TILE;
  clipToView();
  drawScenery(BLUEPRINT);
  chooseOverlay(isNear);
  drawOverlay(isNear ? size >> 2 : 0);
  // When cells are small, the overlay alone shows a stack or a found path.
  const hasRoute = search.status === Status.FOUND ? isNear : isRunning && (isNear || !isDfs);
  const routeSteps = hasRoute ? drawRoute() : 0;
  if (isRunning && !isDfs)
    drawRect(camera.xOf(search.cell), camera.yOf(search.cell), size - 1, size - 1, BRIGHT_TEXT);
  drawCheese(age);
  mouse.draw();
  // The notice of a found path goes away after a while, since it may be covering the path.
  const showsOutcome =
    search.status !== Status.FOUND || (foundPath.isDone && age - watch.endedAt < NOTICE_FRAMES);
  if (!isRunning && showsOutcome) drawNotice(outcome(), camera.yOf(search.cell));
  resetClip();

  const speed = format(watch.isLagging ? "<{,}/s" : "{,}/s", stepsASecond());
  drawPanel(SEARCH_NAMES[search.algorithm], speed);
  if (watch.isPaused && isRunning) drawPauseSign(PANEL_RIGHT - SMALL_FONT.widthOf(speed));
  drawCounts(routeSteps);
  chooseOverlay(false);
  drawMinimap(BLUEPRINT, search.cell, false);
  drawSoftKeys(!isRunning ? "Again" : watch.isPaused ? "Go on" : "Pause", "Back");
  drawKeys();
}

function drawPauseSign(right: i32): void {
  fillRect(right - 8, panelLineY(0) + 2, 2, 7, BRIGHT_TEXT);
  fillRect(right - 5, panelLineY(0) + 2, 2, 7, BRIGHT_TEXT);
}

/** Two lines between the soft keys. They are in capitals, since there is no room for descenders. */
function drawKeys(): void {
  for (let i = 0; i < 4; i++) {
    // Three arrows: right, up and down.
    fillRect(KEYS_LEFT + i, KEYS_TOP + 1 + i, 1, 7 - 2 * i, ACCENT);
    fillRect(KEYS_LEFT + 38 - i, KEYS_TOP + 2 + i, 2 * i + 1, 1, ACCENT);
    fillRect(KEYS_LEFT + 45 - i, KEYS_TOP + 6 - i, 2 * i + 1, 1, ACCENT);
  }
  drawText("STEP", KEYS_LEFT + 7, KEYS_TOP, ACCENT);
  drawText("SPEED", KEYS_LEFT + 52, KEYS_TOP, ACCENT);
  drawText("0: NEXT SEARCH", KEYS_LEFT, KEYS_TOP + 8, ACCENT);
}

function chooseOverlay(isNear: bool): void {
  const path = isNear ? PATH_BED_COLOR : PATH_COLOR;
  const done = isNear ? DEAD_END_COLOR : DEEP_DEAD_END_COLOR;
  const active = search.algorithm === Algorithm.DFS ? path : FRONTIER_COLOR;
  overlay.set(search.status === Status.FOUND ? path : NO_COLOR, active, done);
}

function drawCounts(routeSteps: i32): void {
  if (search.algorithm === Algorithm.DFS) {
    drawFigure(1, "Cells visited", format("{,}", search.visited));
    drawFigure(2, "Dead ends", format("{,}", watch.deadEnds), DEAD_END_COLOR);
    drawStack(3);
    return;
  }
  drawFigure(1, "Cells visited", format("{,}", search.visited), DEAD_END_COLOR);
  drawFigure(2, "Frontier", format("{,}", watch.cellsHeld), FRONTIER_COLOR);
  drawFigure(3, "Path", pathLength(routeSteps), PATH_COLOR);
}

/** The stack's depth, and as many of its top moves as fit beside that. The very top is at the right. */
function drawStack(line: i32): void {
  const label = format("Stack {,}", watch.cellsHeld);
  const left = SWATCH_LABEL_LEFT + SMALL_FONT.widthOf(label) + 2 * MOVE_GAP;
  drawFigure(line, label, "", PATH_COLOR);
  let x = PANEL_RIGHT;
  for (stackTop.begin(); !stackTop.isDone; x -= MOVE_GAP) {
    const move = DIRECTION_NAMES[stackTop.back()];
    x -= SMALL_FONT.widthOf(move);
    if (x < left) return;
    drawText(move, x, panelLineY(line), stackTop.steps === 1 ? BRIGHT_TEXT : PATH_COLOR);
  }
}

function pathLength(routeSteps: i32): string {
  if (search.status === Status.NO_PATH) return "none";
  if (search.status === Status.OUT_OF_MEMORY) return "unknown";
  // A very long path takes more than a frame to count.
  if (search.status === Status.FOUND) return format(foundPath.isDone ? "{,}" : "{,}+", foundPath.steps);
  return format(routeSteps < LONGEST_ROUTE ? "{,}" : "{,}+", routeSteps);
}

function outcome(): string {
  if (search.status === Status.FOUND)
    return format(foundPath.steps === 1 ? "Found in {} step" : "Found in {,} steps", foundPath.steps);
  return search.status === Status.NO_PATH ? "No path" : "The frontier outgrew RAM";
}
