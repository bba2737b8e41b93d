// The handset calls `boot` once, `key` for each key event, and `tick` 25 times a second.
import {
  Action,
  drawDialog,
  drawSoftKeys,
  format,
  gameAction,
  Key,
  KeyEvent,
  keyStates,
  loadSaved,
  playMelody,
  reserve,
  Saved,
  seed,
  setTheme,
  tone,
  updateMelody,
  vibrate,
  writeSaved,
} from "handset-sim/sdk";
import { drawGame } from "./draw";
import { Game, Outcome, random } from "./game";

/** What outlives power-off. Add new fields at the end, and old saves still load. */
@unmanaged
class Records extends Saved {
  best: i32;
}

const SAVE_VERSION = 1;
const records = reserve<Records>();
const game = reserve<Game>();
let playing = false;

export function boot(): void {
  setTheme(0x4840a0, 0xf8f4ff, 0x201838);
  loadSaved(records, SAVE_VERSION);
  random.setSeed(seed());
  game.start();
}

export function key(code: i32, event: KeyEvent): void {
  if (event !== KeyEvent.PRESSED) return;
  if (code === Key.SOFT_LEFT || gameAction(code) === Action.FIRE) {
    if (game.lives === 0) game.start();
    playing = !playing;
  }
}

export function tick(): void {
  if (playing) play();
  updateMelody();
  drawGame(game);
  drawSoftKeys(playing ? "Pause" : "Play", "");
  if (game.lives === 0)
    drawDialog("Game over", format("You caught {}.\nYour best is {}.", game.score, records.best));
  else if (!playing) drawDialog("Catch the stars", "Move with left and right.\nPress 5 to play.");
}

/** Tests and `handset bench --call score` can call any export. */
export function score(): i32 {
  return game.score;
}

function play(): void {
  const held = keyStates();
  const outcome = game.step(((held >> Action.RIGHT) & 1) - ((held >> Action.LEFT) & 1));
  if (outcome === Outcome.CAUGHT) tone(84, 60, 50);
  if (outcome === Outcome.MISSED) vibrate(120);
  if (game.lives > 0) return;
  playing = false;
  playMelody("G4 E4 C4:3", 120);
  records.best = max(records.best, game.score);
  writeSaved(records, SAVE_VERSION);
}
