import {
  Anchor,
  drawSoftKeys,
  drawText,
  drawTitleBar,
  fillRect,
  fillRoundRect,
  format,
  Key,
  LARGE_FONT,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
  SMALL_FONT,
} from "handset-sim/sdk";
import { BEST_MOVES, BEST_TIME } from "../rules/best";
import { Level } from "../rules/game";
import { bestFor } from "../save";
import { dealGame, game, recordsSet, restartGame, takeSettingsOfGame } from "../session";
import {
  clockText,
  FAINT_INK,
  GOLD,
  INK,
  isAccept,
  isBack,
  LEVEL_NAMES,
  movesText,
  PAPER,
  Screen,
  show,
  takeRepaint,
} from "./screen";
import { soundWin } from "./sounds";
import { rowColor } from "./tiles";
import { drawGoal } from "./tray";

/** The results appear after this many frames. Until then select is ignored: it may be meant for a hint. */
const RESULTS_FRAME = 20;
const CONFETTI_FRAMES = 75;
const CONFETTI_PIECES = 48;
const RESULTS_TOP = 146;
/** Halfway between the labels of the soft keys. */
const TIP_MIDDLE = 104;

let frame = 0;
let hidesResults = false;

export function openWin(): void {
  frame = 0;
  hidesResults = false;
  soundWin(recordsSet !== 0);
}

export function winKey(code: i32): void {
  if (isBack(code) && frame > 0) show(Screen.TITLE);
  else if (code === Key.STAR) hidesResults = !hidesResults;
  else if (isAccept(code) && (code === Key.SOFT_LEFT || frame > RESULTS_FRAME)) {
    if (game.level === Level.CUSTOM) restartGame();
    else {
      takeSettingsOfGame();
      dealGame();
    }
    show(Screen.PLAY);
  }
}

export function drawWin(): void {
  if (!takeRepaint() && frame > CONFETTI_FRAMES) return;
  const board = game.board;
  drawGoal(board);
  if (frame < CONFETTI_FRAMES) drawConfetti();
  if (frame >= RESULTS_FRAME && !hidesResults)
    drawResults(RESULTS_TOP + max(0, 48 - 12 * (frame - RESULTS_FRAME)));
  drawTitleBar(
    recordsSet !== 0 ? "New record!" : "Solved!",
    game.level === Level.CUSTOM ? "" : LEVEL_NAMES[game.level],
  );
  drawSoftKeys(game.level === Level.CUSTOM ? "Again" : "New game", "Menu");
  drawNote(hidesResults ? "*: score" : "*: hide", TIP_MIDDLE, SCREEN_HEIGHT - 13, false);
  frame++;
}

/** Each piece's path is a hash of its index, so confetti needs no RAM and does not change the next shuffle. */
function drawConfetti(): void {
  for (let piece = 0; piece < CONFETTI_PIECES; piece++) {
    const hash = <i32>((<u32>((piece + 1) * (piece + 7)) * 0x9e3779b1) >> 8);
    const flutter = abs(((frame + piece) & 7) - 4);
    const x = (hash % SCREEN_WIDTH) + flutter;
    const y = 20 - ((hash >> 8) % 96) + (frame * (8 + (piece % 5))) / 2;
    fillRect(x - 1, y - 1, 3 + flutter, 7 - flutter, INK);
    fillRect(x, y, 1 + flutter, 5 - flutter, piece % 3 === 0 ? GOLD : rowColor(piece % 5));
  }
}

function drawResults(top: i32): void {
  fillRoundRect(5, top - 1, SCREEN_WIDTH - 10, 44, 5, recordsSet !== 0 ? GOLD : FAINT_INK);
  fillRoundRect(6, top, SCREEN_WIDTH - 12, 42, 4, PAPER);
  const left = SCREEN_WIDTH / 2 - 36;
  const right = SCREEN_WIDTH / 2 + 44;
  drawText(movesText(game.moves), left, top + 6, INK, LARGE_FONT, Anchor.HCENTER);
  drawText(clockText(game.millis), right, top + 6, INK, LARGE_FONT, Anchor.HCENTER);

  const y = top + 25;
  if (game.assisted || game.level === Level.CUSTOM) {
    drawNote(game.assisted ? "Assisted: no record" : "Your board: no record", SCREEN_WIDTH / 2, y, false);
    return;
  }
  const best = bestFor(game.board.width, game.level);
  const seconds = best.millis / 1000;
  drawNote(format("best {}", best.moves), left, y, (recordsSet & BEST_MOVES) !== 0);
  drawNote(format("best {}:{2}", seconds / 60, seconds % 60), right, y, (recordsSet & BEST_TIME) !== 0);
}

function drawNote(text: string, x: i32, y: i32, beaten: bool): void {
  drawText(beaten ? "Best yet!" : text, x, y, beaten ? GOLD : FAINT_INK, SMALL_FONT, Anchor.HCENTER);
}
