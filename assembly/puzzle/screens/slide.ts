// A tile on its way. The move itself is already made, so the next key never waits: it only cuts the slide short.
import { Board, NOWHERE } from "../rules/board";
import { repaint } from "./screen";
import { cellX, cellY, clearCell, drawTile } from "./tray";

/** How much of the way is behind the tile in each frame, in 256ths: it starts fast and settles. */
const EASING: StaticArray<i32> = [96, 184, 236, 256];
export const SLIDE_FRAMES = 4;

let to = NOWHERE;
let frame = 0;

/** The tile that is now in `cell` has just come from where the blank is. */
export function startSlide(cell: i32): void {
  if (isSliding()) repaint();
  to = cell;
  frame = 0;
}

export function stopSlide(): void {
  to = NOWHERE;
}

export function isSliding(): bool {
  return to !== NOWHERE;
}

/** Draws the next frame of the slide, touching only its two cells. */
export function drawSlide(board: Board): void {
  if (!isSliding()) return;
  clearCell(board, board.blank);
  clearCell(board, to);
  const x = eased(cellX(board, board.blank), cellX(board, to), frame);
  const y = eased(cellY(board, board.blank), cellY(board, to), frame);
  drawTile(board, board.tileAt(to), x, y);
  if (++frame === SLIDE_FRAMES) stopSlide();
}

export function eased(start: i32, end: i32, at: i32): i32 {
  return start + ((end - start) * EASING[at]) / 256;
}
