import { Key, KeyEvent, millis } from "handset-sim/sdk";
import { guardLastKey } from "../../common/double-press";
import { directionOfKey, isArrow, steer } from "../game/steering";
import { walk } from "../game/walk";
import { Direction, opposite, STRAIGHT_WAYS, way } from "../rules/direction";
import { grid } from "../rules/grid";
import { mouse } from "../view/actors";
import { camera } from "../view/camera";
import { drawPlay, resetPlayView, showBump, showHint } from "./play-view";
import { isBack, isConfirm, previousScreen, Screen, show, zoomOf } from "./screen";
import { soundBump, soundHint } from "./sounds";

// Frames between steps while a key is held. The mouse lingers where a side passage opens, so that it can
// be stopped there. The handset's own key repeats are ignored, since they start too late for a game.
const RUNNING_FRAMES = 3;
const LINGERING_FRAMES = 7;

/** The last two direction keys still down, or 0. */
let newerKey = 0;
let olderKey = 0;
/** The newer key has yet to take its first step. It waits for the frame, in case a second arrow joins it. */
let isNewPress = false;
let framesToStep = 0;
let lastMillis = 0;

/** Begins a new walk, unless the game is coming back from a menu. */
export function openPlay(): void {
  if (previousScreen !== Screen.PAUSE && previousScreen !== Screen.TITLE) {
    walk.begin();
    resetPlayView();
  }
  guardLastKey();
  newerKey = 0;
  olderKey = 0;
  isNewPress = false;
  lastMillis = millis();
}

/** A `doubled` key has just started or resumed the game, so it takes no hint. */
export function playKey(code: i32, event: KeyEvent, doubled: bool): void {
  if (event === KeyEvent.REPEATED || walk.isWon) return;
  if (event === KeyEvent.RELEASED) release(code);
  else if (directionOfKey(code) !== Direction.NONE) press(code);
  else if (isBack(code)) show(Screen.PAUSE);
  else if (isConfirm(code)) {
    if (doubled) return;
    walk.usedHint = true;
    showHint();
    soundHint();
  } else if (code === Key.NUM0 && walk.canUndoRestart) {
    walk.undoRestart();
    resetPlayView();
  } else {
    camera.zoomTo(camera.zoom + zoomOf(code));
    camera.jumpTo(mouse.x, mouse.y);
  }
}

function press(code: i32): void {
  if (isNewPress && !(isArrow(code) && isArrow(newerKey))) takeStep();
  olderKey = newerKey;
  newerKey = code;
  isNewPress = true;
}

function release(code: i32): void {
  if (code !== newerKey && code !== olderKey) return;
  if (isNewPress) takeStep();
  if (code === newerKey) newerKey = olderKey;
  olderKey = 0;
}

function takeStep(): void {
  if (walk.isWon) return;
  const before = grid.ways(walk.cell);
  const direction = steer(before, newerKey, olderKey);
  const hasMoved = walk.move(direction);
  if (!hasMoved && isNewPress) soundBump();
  showBump(hasMoved ? Direction.NONE : direction);
  mouse.facing = direction;
  const opened = grid.ways(walk.cell) & ~before & ~way(opposite(direction)) & STRAIGHT_WAYS;
  const isTurningAhead = olderKey !== 0;
  framesToStep = isNewPress || (opened !== 0 && !isTurningAhead) ? LINGERING_FRAMES : RUNNING_FRAMES;
  isNewPress = false;
}

export function tickPlay(): void {
  if (isNewPress || (newerKey !== 0 && --framesToStep <= 0)) takeStep();
  if (walk.steps > 0) walk.millis += millis() - lastMillis;
  lastMillis = millis();
  mouse.runTo(walk.cell);
  camera.glideTo(mouse.x, mouse.y);
  drawPlay();
  if (walk.isWon) show(Screen.WIN);
}
