// How a board looks: its tiles in a tray, between the title bar and the soft keys.
import {
  fillRect,
  fillRoundRect,
  format,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
  SOFT_KEYS_HEIGHT,
  TITLE_HEIGHT,
} from "handset-sim/sdk";
import { PICTURE_SIDE } from "../card";
import { BLANK, Board } from "../rules/board";
import { Look, settings } from "../save";
import { PAPER } from "./screen";
import { drawLetteredTile, drawPicture, drawPictureTile, rowColor } from "./tiles";

export const PANE_HEIGHT = SCREEN_HEIGHT - TITLE_HEIGHT - SOFT_KEYS_HEIGHT;
const PICTURE_LEFT = (SCREEN_WIDTH - PICTURE_SIDE) / 2;
const PICTURE_TOP = TITLE_HEIGHT + (PANE_HEIGHT - PICTURE_SIDE) / 2;
const RIM = 0x3a4078;
export const FLOOR = 0x0a0c1c;

export function tileSide(board: Board): i32 {
  return PICTURE_SIDE / max(board.width, board.height);
}

export function cellX(board: Board, cell: i32): i32 {
  const side = tileSide(board);
  return (SCREEN_WIDTH - side * board.width) / 2 + (cell % board.width) * side;
}

export function cellY(board: Board, cell: i32): i32 {
  const side = tileSide(board);
  return PICTURE_TOP + (PICTURE_SIDE - side * board.height) / 2 + (cell / board.width) * side;
}

/** A tray with this much room inside. */
export function drawTray(x: i32, y: i32, width: i32, height: i32): void {
  fillRoundRect(x - 3, y - 3, width + 6, height + 6, 5, RIM);
  fillRoundRect(x - 2, y - 2, width + 4, height + 4, 4, FLOOR);
}

function drawEmptyTray(board: Board): void {
  fillRect(0, TITLE_HEIGHT, SCREEN_WIDTH, PANE_HEIGHT, PAPER);
  drawTray(cellX(board, 0), cellY(board, 0), tileSide(board) * board.width, tileSide(board) * board.height);
}

export function drawBoard(board: Board): void {
  drawEmptyTray(board);
  for (let cell = 0; cell < board.cells; cell++) {
    if (cell !== board.blank) drawTile(board, board.tileAt(cell), cellX(board, cell), cellY(board, cell));
  }
}

/** The solved board: its numbers in order, or the whole picture without seams. */
export function drawGoal(board: Board): void {
  drawEmptyTray(board);
  if (settings.look === Look.NUMBERS) {
    for (let tile = BLANK + 1; tile < board.cells; tile++) {
      drawTile(board, tile, cellX(board, board.homeOf(tile)), cellY(board, board.homeOf(tile)));
    }
    return;
  }
  const x = cellX(board, 0);
  const y = cellY(board, 0);
  const side = tileSide(board);
  drawPicture(x - PICTURE_LEFT, y - PICTURE_TOP, x, y, side * board.width, side * board.height);
}

export function clearCell(board: Board, cell: i32): void {
  fillRect(cellX(board, cell), cellY(board, cell), tileSide(board), tileSide(board), FLOOR);
}

export function drawTile(board: Board, tile: i32, x: i32, y: i32): void {
  const home = board.homeOf(tile);
  const side = tileSide(board);
  if (settings.look === Look.NUMBERS)
    drawLetteredTile(x, y, side, rowColor(home / board.width), format("{}", tile));
  else drawPictureTile(x, y, side, cellX(board, home) - PICTURE_LEFT, cellY(board, home) - PICTURE_TOP, tile);
}
