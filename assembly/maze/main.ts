// The maze ROM: hands each key and each frame to the screen that is showing.
import { cardSize, KeyEvent, setTheme, updateMelody } from "handset-sim/sdk";
import { isDoublePress } from "../common/double-press";
import { CARD_COURSE, chooseCourse } from "./game/course";
import { releaseMarks } from "./game/flow-field";
import { loadStore } from "./game/saved";
import { cardHoldsMaze } from "./rules/card";
import { badCardKey, tickBadCard } from "./screens/bad-card";
import { buildKey, buildWork, drawBuild, openBuild } from "./screens/build";
import { customKey, openCustom, tickCustom } from "./screens/custom";
import { helpKey, openHelp, tickHelp } from "./screens/help";
import { levelsKey, openLevels, tickLevels } from "./screens/levels";
import { openPause, pauseKey, tickPause } from "./screens/pause";
import { openPlay, playKey, tickPlay } from "./screens/play";
import {
  ageScreen,
  isBack,
  isConfirm,
  markStale,
  needsOpening,
  Screen,
  screen,
  show,
} from "./screens/screen";
import { openTitle, tickTitle, titleKey } from "./screens/title";
import { openWatch, tickWatch, watchKey } from "./screens/watch";
import { openWatchSetup, tickWatchSetup, watchSetupKey } from "./screens/watch-setup";
import { openWin, tickWin, winKey } from "./screens/win";
import { ACCENT, INK, PAPER } from "./view/palette";

export * from "./commands";
export * from "./solver-interface";

export function boot(): void {
  setTheme(ACCENT, PAPER, INK);
  loadStore();
  openScreen();
  if (cardHoldsMaze()) {
    // Boot has no frame budget, so the maze is prepared at once and the first key already moves the mouse.
    chooseCourse(CARD_COURSE);
    show(Screen.BUILD);
    openScreen();
    buildWork(i32.MAX_VALUE);
    // A call of `solve` may follow, and should not be charged for clearing up after the game.
    releaseMarks();
  } else if (cardSize() > 0) show(Screen.BAD_CARD);
  openScreen();
}

export function key(code: i32, event: KeyEvent): void {
  const doubled = isDoublePress(code, event);
  if (screen === Screen.PLAY) playKey(code, event, doubled);
  // Repeats of a held key scroll a list. Confirm and back do not repeat, or they would run through screens.
  else if (event === KeyEvent.PRESSED || (event === KeyEvent.REPEATED && !isConfirm(code) && !isBack(code))) {
    markStale();
    menuKey(code);
  }
  openScreen();
}

function menuKey(code: i32): void {
  if (screen === Screen.TITLE) titleKey(code);
  else if (screen === Screen.LEVELS) levelsKey(code);
  else if (screen === Screen.CUSTOM) customKey(code);
  else if (screen === Screen.WATCH_SETUP) watchSetupKey(code);
  else if (screen === Screen.HELP) helpKey(code);
  else if (screen === Screen.BAD_CARD) badCardKey(code);
  else if (screen === Screen.BUILD) buildKey(code);
  else if (screen === Screen.PAUSE) pauseKey(code);
  else if (screen === Screen.WIN) winKey(code);
  else watchKey(code);
}

function openScreen(): void {
  if (!needsOpening()) return;
  if (screen === Screen.TITLE) openTitle();
  else if (screen === Screen.CUSTOM) openCustom();
  else if (screen === Screen.HELP) openHelp();
  else if (screen === Screen.LEVELS) openLevels();
  else if (screen === Screen.WATCH_SETUP) openWatchSetup();
  else if (screen === Screen.BUILD) openBuild();
  else if (screen === Screen.PAUSE) openPause();
  else if (screen === Screen.WIN) openWin();
  else if (screen === Screen.WATCH) openWatch();
  else if (screen === Screen.PLAY) openPlay();
}

export function tick(): void {
  if (screen === Screen.BUILD) buildWork();
  openScreen();
  if (screen === Screen.BUILD) drawBuild();
  else if (screen === Screen.TITLE) tickTitle();
  else if (screen === Screen.LEVELS) tickLevels();
  else if (screen === Screen.CUSTOM) tickCustom();
  else if (screen === Screen.WATCH_SETUP) tickWatchSetup();
  else if (screen === Screen.HELP) tickHelp();
  else if (screen === Screen.BAD_CARD) tickBadCard();
  else if (screen === Screen.PLAY) tickPlay();
  else if (screen === Screen.PAUSE) tickPause();
  else if (screen === Screen.WIN) tickWin();
  else tickWatch();
  openScreen();
  ageScreen();
  updateMelody();
}
