// Watching a search: it runs a few steps a frame, at the speed that the user picks.
import { cycles, Key } from "handset-sim/sdk";
import { setWatched } from "../game/course";
import { cycleSetting, Setting, saveStore, setting } from "../game/saved";
import { addToTrail, clearTrail } from "../game/trail";
import { columnOf, rowOf } from "../rules/direction";
import { grid } from "../rules/grid";
import { beginSearch, cellsHeld, runSearch } from "../search/search";
import { Algorithm, Status, search } from "../search/state";
import { mouse } from "../view/actors";
import { camera, UNIT_BITS } from "../view/camera";
import { age, downwardOf, isBack, isConfirm, Screen, show, sidewaysOf, WORK_CYCLES, zoomOf } from "./screen";
import { soundFound, soundNoPath } from "./sounds";
import { foundPath, SPEEDS, stepsASecond, watch } from "./watch-state";
import { drawWatch } from "./watch-view";

const FRAMES_A_SECOND = 25;

/** In 25ths of a step, so that slow speeds can take less than a step a frame. */
let stepsOwed = 0;
let mustBegin = false;
let hasFound = false;
let isBacktracking = false;
let focus = 0;

export function openWatch(): void {
  setWatched(true);
  camera.zoomToFit();
  watch.isPaused = false;
  mustBegin = true;
}

export function watchKey(code: i32): void {
  const speed = setting(Setting.SPEED) - downwardOf(code);
  if (isBack(code)) {
    saveStore();
    show(Screen.WATCH_SETUP);
  } else if (code === Key.NUM0) {
    cycleSetting(Setting.SEARCH, 1);
    mustBegin = true;
  } else if (isConfirm(code)) {
    if (search.status !== Status.RUNNING) mustBegin = true;
    watch.isPaused = !watch.isPaused && !mustBegin;
  } else if (sidewaysOf(code) > 0) {
    if (!watch.isPaused) stepsOwed = 0;
    watch.isPaused = true;
    stepsOwed += FRAMES_A_SECOND;
  } else if (zoomOf(code) !== 0) {
    camera.zoomTo(camera.zoom + zoomOf(code));
    camera.jumpTo(columnOf(focus) << UNIT_BITS, rowOf(focus) << UNIT_BITS);
  } else if (downwardOf(code) !== 0 && <u32>speed < <u32>SPEEDS.length) {
    cycleSetting(Setting.SPEED, -downwardOf(code));
    watch.isLagging = false;
  }
}

export function tickWatch(): void {
  if (mustBegin) begin();
  else if (search.status === Status.RUNNING) advance();
  if (search.status === Status.FOUND) layPath();

  // Breadth-first search and A* jump about the maze, so the camera follows them only once a second.
  const isWalking = search.algorithm === Algorithm.DFS;
  if (isWalking || watch.isPaused || search.status !== Status.RUNNING || age % FRAMES_A_SECOND === 0)
    focus = search.cell;
  if (isWalking) mouse.runTo(search.cell);
  camera.glideTo(columnOf(focus) << UNIT_BITS, rowOf(focus) << UNIT_BITS);
  drawWatch();
}

function begin(): void {
  mustBegin = false;
  hasFound = false;
  watch.deadEnds = 0;
  isBacktracking = false;
  watch.isLagging = false;
  stepsOwed = 0;
  watch.endedAt = age;
  focus = grid.start;
  grid.clearMarks();
  beginSearch(setting(Setting.SEARCH), grid.start, grid.exit);
  watch.cellsHeld = cellsHeld();
  mouse.placeOn(grid.start);
  camera.jumpTo(mouse.x, mouse.y);
}

function advance(): void {
  if (!watch.isPaused) stepsOwed += stepsASecond();
  let steps = stepsOwed / FRAMES_A_SECOND;
  stepsOwed %= FRAMES_A_SECOND;
  for (; steps > 0 && search.status === Status.RUNNING && cycles() < WORK_CYCLES; steps--) stepSearch();
  if (steps > 0 && search.status === Status.RUNNING) watch.isLagging = true;
  watch.cellsHeld = cellsHeld();
  watch.endedAt = age;
  if (search.status === Status.RUNNING) return;
  if (search.status === Status.FOUND) soundFound();
  else soundNoPath();
}

function stepSearch(): void {
  const visited = search.visited;
  runSearch(1);
  // A step that visits no new cell goes back. A run of such steps is one dead end.
  const wentBack = search.visited === visited;
  if (wentBack && !isBacktracking) watch.deadEnds++;
  isBacktracking = wentBack;
}

function layPath(): void {
  if (!hasFound) {
    hasFound = true;
    clearTrail();
    foundPath.begin();
    addToTrail(foundPath.cell);
  }
  while (!foundPath.isDone && cycles() < WORK_CYCLES) {
    foundPath.back();
    addToTrail(foundPath.cell);
  }
}
