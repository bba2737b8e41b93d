import { Anchor } from "../graphics/anchor";
import { mixColors, SCREEN_HEIGHT, SCREEN_WIDTH } from "../graphics/screen";
import { fillGradient, fillRect, fillRoundRect } from "../graphics/shapes";
import { drawText } from "../graphics/text";
import { drawFitted } from "./lines";
import {
  accent,
  darker,
  ink,
  largeExtra,
  lighter,
  onAccent,
  PANE_HEIGHT,
  paper,
  SOFT_KEYS_HEIGHT,
  shade,
  smallExtra,
  TITLE_HEIGHT,
  WidgetFont,
} from "./theme";

const MARGIN = 6;
export const SCROLL_BAR_WIDTH = 6;
const SHORTEST_THUMB = 12;

/** The bar at the top of the screen, with an optional small `note` on its right. */
export function drawTitleBar(title: string, note: string = ""): void {
  fillGradient(0, 0, SCREEN_WIDTH, TITLE_HEIGHT - 1, lighter(accent, 36), darker(accent, 44));
  fillRect(0, TITLE_HEIGHT - 1, SCREEN_WIDTH, 1, darker(accent, 120));
  const noteWidth = WidgetFont.small.widthOf(note);
  const room = SCREEN_WIDTH - 2 * MARGIN - (noteWidth > 0 ? noteWidth + MARGIN : 0);
  drawFitted(title, MARGIN, 4 - (largeExtra >> 1), room, onAccent(), WidgetFont.large);
  drawText(
    note,
    SCREEN_WIDTH - MARGIN - noteWidth,
    7 - (smallExtra >> 1),
    mixColors(onAccent(), accent, 24),
    WidgetFont.small,
  );
}

/** The bar at the bottom that names the two soft keys. */
export function drawSoftKeys(left: string, right: string): void {
  const top = SCREEN_HEIGHT - SOFT_KEYS_HEIGHT;
  fillRect(0, top, SCREEN_WIDTH, 1, shade(72));
  fillGradient(0, top + 1, SCREEN_WIDTH, SOFT_KEYS_HEIGHT - 1, shade(12), shade(40));
  const rightWidth = WidgetFont.large.widthOf(right);
  const y = top + 3 - ((largeExtra + 1) >> 1);
  drawFitted(left, MARGIN, y, SCREEN_WIDTH - 3 * MARGIN - rightWidth, ink, WidgetFont.large);
  drawText(right, SCREEN_WIDTH - MARGIN, y, ink, WidgetFont.large, Anchor.RIGHT);
}

/** A bar that is `done` parts of `total` full. */
export function drawProgressBar(x: i32, y: i32, width: i32, height: i32, done: i32, total: i32): void {
  fillRoundRect(x, y, width, height, 2, shade(110));
  fillRect(x + 1, y + 1, width - 2, height - 2, paper);
  const filled = total > 0 ? <i32>((<i64>(width - 4) * max(0, min(done, total))) / total) : 0;
  fillGradient(x + 2, y + 2, filled, height - 4, lighter(accent, 56), darker(accent, 24));
}

/** A scroll bar at the right edge. It shows that `shown` parts of `total` are in view from `first` on. */
export function drawScrollBar(first: i32, shown: i32, total: i32): void {
  const x = SCREEN_WIDTH - SCROLL_BAR_WIDTH + 1;
  const top = TITLE_HEIGHT + 3;
  const track = PANE_HEIGHT - 6;
  const thumb = max(SHORTEST_THUMB, (track * shown) / total);
  fillRect(x, top, 3, track, shade(32));
  fillRect(x, top + min(track - thumb, ((track - thumb) * first) / (total - shown)), 3, thumb, accent);
}
