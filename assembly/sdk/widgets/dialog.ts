import { advanceOver } from "../graphics/font";
import { SCREEN_WIDTH } from "../graphics/screen";
import { fillGradient, fillRect, fillRoundRect } from "../graphics/shapes";
import { drawGlyphs } from "../graphics/text";
import { drawFitted, lineEnd, nextLine } from "./lines";
import {
  accent,
  darker,
  ink,
  largeExtra,
  lighter,
  onAccent,
  PANE_HEIGHT,
  paper,
  smallExtra,
  TITLE_HEIGHT,
  WidgetFont,
} from "./theme";

const LEFT = 12;
const WIDTH = SCREEN_WIDTH - 2 * LEFT;
const PADDING = 7;
const TEXT_WIDTH = WIDTH - 2 * PADDING;
const HEADING_HEIGHT = 21;
const LINE_HEIGHT = 12;

/**
 * A note in the middle of the screen, with `message` wrapped and centred. It keeps `extraHeight` rows
 * free at the bottom, for a progress bar, say, and returns where they start.
 */
export function drawDialog(title: string, message: string, extraHeight: i32 = 0): i32 {
  const frame = HEADING_HEIGHT + 2 * PADDING + extraHeight;
  const lineHeight = LINE_HEIGHT + smallExtra;
  const lines = min(countLines(message), max(0, (PANE_HEIGHT - 4 - frame) / lineHeight));
  const height = frame + lines * lineHeight;
  const top = TITLE_HEIGHT + ((PANE_HEIGHT - height) >> 1);
  // The shadow is solid, so that drawing the dialog again changes nothing.
  fillRoundRect(LEFT + 2, top + 2, WIDTH, height, 2, darker(accent, 208));
  fillRoundRect(LEFT, top, WIDTH, height, 2, darker(accent, 96));
  fillGradient(LEFT + 1, top + 1, WIDTH - 2, HEADING_HEIGHT - 1, lighter(accent, 36), darker(accent, 32));
  fillRect(LEFT + 1, top + HEADING_HEIGHT, WIDTH - 2, height - HEADING_HEIGHT - 1, paper);
  const titleWidth = min(WidgetFont.large.widthOf(title), TEXT_WIDTH);
  drawFitted(
    title,
    (SCREEN_WIDTH - titleWidth) >> 1,
    top + 4 - (largeExtra >> 1),
    TEXT_WIDTH,
    onAccent(),
    WidgetFont.large,
  );
  let y = top + HEADING_HEIGHT + PADDING;
  for (let line = 0, start = 0; line < lines; line++) {
    const end = lineEnd(message, start, TEXT_WIDTH, WidgetFont.small);
    const x = (SCREEN_WIDTH + 1 - advanceOver(WidgetFont.small, message, start, end)) >> 1;
    drawGlyphs(message, start, end, x, y + 1, ink, WidgetFont.small);
    start = nextLine(message, end);
    y += lineHeight;
  }
  return y;
}

function countLines(message: string): i32 {
  let lines = 0;
  for (let start = 0; start < message.length; lines++) {
    start = nextLine(message, lineEnd(message, start, TEXT_WIDTH, WidgetFont.small));
  }
  return lines;
}
