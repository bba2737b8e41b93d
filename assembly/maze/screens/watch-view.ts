import { drawRect, drawSoftKeys, format, resetClip } from "handset-sim/sdk";
import { Algorithm, Status, search } from "../search/state";
import { drawCheese, mouse } from "../view/actors";
import { camera, SMALL_TILE } from "../view/camera";
import { drawMinimap } from "../view/minimap";
import {
  BLUEPRINT,
  BRIGHT_TEXT,
  DEAD_END_COLOR,
  DEEP_DEAD_END_COLOR,
  FRONTIER_COLOR,
  PATH_BED_COLOR,
  PATH_COLOR,
} from "../view/palette";
import { clipToView, drawFigure, drawNotice, drawPanel } from "../view/panel";
import { drawRoute, LONGEST_ROUTE } from "../view/route";
import { drawScenery } from "../view/scenery";
import { drawStains, NO_STAIN, stains } from "../view/stains";
import { SEARCH_NAMES } from "./names";
import { age } from "./screen";
import { endedAt, found, held, isPaused, stepsASecond } from "./watch";

const NOTICE_FRAMES = 50;

export function drawWatch(): void {
  const size = camera.cellSize;
  const isDfs = search.algorithm === Algorithm.DFS;
  const isRunning = search.status === Status.RUNNING;
  const isNear = size >= SMALL_TILE;
  clipToView();
  drawScenery(BLUEPRINT);
  chooseStains(isNear);
  drawStains(isNear ? size >> 2 : 0);
  // From afar the stains alone show a stack or a found path.
  const hasRoute = search.status === Status.FOUND ? isNear : isRunning && (isNear || !isDfs);
  const routeSteps = hasRoute ? drawRoute() : 0;
  if (isRunning && !isDfs)
    drawRect(camera.xOf(search.cell), camera.yOf(search.cell), size - 1, size - 1, BRIGHT_TEXT);
  drawCheese(age);
  mouse.draw();
  // A found path soon speaks for itself, and the notice may be covering it.
  const isNews = search.status !== Status.FOUND || age - endedAt < NOTICE_FRAMES;
  if (!isRunning && isNews) drawNotice(outcome(), camera.yOf(search.cell));
  resetClip();

  drawPanel(
    SEARCH_NAMES[search.algorithm],
    isPaused && isRunning ? "paused" : format("{,}/s", stepsASecond()),
  );
  drawCounts(routeSteps);
  chooseStains(false);
  drawMinimap(BLUEPRINT, search.cell, false);
  drawSoftKeys(!isRunning ? "Again" : isPaused ? "Go on" : "Pause", "Back");
}

function chooseStains(isNear: bool): void {
  const path = isNear ? PATH_BED_COLOR : PATH_COLOR;
  const done = isNear ? DEAD_END_COLOR : DEEP_DEAD_END_COLOR;
  const active = search.algorithm === Algorithm.DFS ? path : FRONTIER_COLOR;
  stains.set(search.status === Status.FOUND ? path : NO_STAIN, active, done);
}

function drawCounts(routeSteps: i32): void {
  if (search.algorithm === Algorithm.DFS) {
    const onStack = search.status === Status.NO_PATH ? 0 : held + 1;
    drawFigure(1, "Cells visited", format("{,}", search.visited));
    drawFigure(2, "Dead ends", format("{,}", search.visited - onStack), DEAD_END_COLOR);
    drawFigure(3, "Stack depth", format("{,}", held), PATH_COLOR);
    return;
  }
  drawFigure(1, "Cells visited", format("{,}", search.visited), DEAD_END_COLOR);
  drawFigure(2, "Frontier", format("{,}", held), FRONTIER_COLOR);
  if (search.status === Status.FOUND) drawFigure(3, "Path", format("{,}", found.steps), PATH_COLOR);
  else drawFigure(3, "Path", format(routeSteps < LONGEST_ROUTE ? "{,}" : "{,}+", routeSteps), PATH_COLOR);
}

function outcome(): string {
  if (search.status === Status.FOUND)
    return format(found.steps === 1 ? "Found in {} step" : "Found in {,} steps", found.steps);
  return search.status === Status.NO_PATH ? "No path" : "The frontier outgrew RAM";
}
