import { advanceOver } from "../graphics/font";
import { SCREEN_WIDTH } from "../graphics/screen";
import { fillRect } from "../graphics/shapes";
import { drawGlyphs } from "../graphics/text";
import { Action, gameAction } from "../keys";
import { byteOf } from "../runtime/layout";
import { drawScrollBar, SCROLL_BAR_WIDTH } from "./bars";
import { lineEnd, NEWLINE, nextLine } from "./lines";
import {
  accentInk,
  ink,
  largeExtra,
  PANE_HEIGHT,
  paper,
  smallExtra,
  TITLE_HEIGHT,
  WidgetFont,
} from "./theme";

const LEFT = 6;
const RIGHT = SCREEN_WIDTH - SCROLL_BAR_WIDTH - 3;
const MARGIN = 5;
const VIEW_HEIGHT = PANE_HEIGHT - 2 * MARGIN;
const LINE_HEIGHT = 12;
const HEADING_HEIGHT = 17;
const GAP_HEIGHT = 6;
const WIDEST_KEY = 72;
const KEY_GAP = 8;
const SCROLL_STEP = 3 * LINE_HEIGHT;
const TAB = 9;
const SPACE = 32;
const HASH = 35;

/**
 * Wrapped, scrolling text between the title bar and the soft keys. A line that starts with "# " is a
 * heading, and one with a tab in it is a key and its meaning.
 */
@unmanaged
export class TextPage {
  private text: usize;
  /** The height and `scroll` are in pixels. */
  private height: i32;
  private scroll: i32;
  private meaningsLeft: i32;

  open(text: string): void {
    this.text = changetype<usize>(text);
    this.scroll = 0;
    this.meaningsLeft = LEFT + widestKey(text) + KEY_GAP;
    this.height = this.layOut(false);
  }

  /** Scrolls for an up or down key. True if it was such a key. */
  navigate(code: i32): bool {
    const action = gameAction(code);
    if (action !== Action.UP && action !== Action.DOWN) return false;
    const wanted = this.scroll + (action === Action.UP ? -SCROLL_STEP : SCROLL_STEP);
    this.scroll = max(0, min(wanted, this.height - VIEW_HEIGHT));
    return true;
  }

  draw(): void {
    fillRect(0, TITLE_HEIGHT, SCREEN_WIDTH, PANE_HEIGHT, paper);
    if (this.text === 0) return;
    this.layOut(true);
    if (this.height > VIEW_HEIGHT) drawScrollBar(this.scroll, VIEW_HEIGHT, this.height);
  }

  /** Walks the lines and returns their height. With `paint`, it draws those that are wholly in view. */
  private layOut(paint: bool): i32 {
    const text = changetype<string>(this.text);
    const length = text.length;
    let y = 0;
    for (let start = 0; start < length && !(paint && y > this.scroll + VIEW_HEIGHT); ) {
      const isHeading = byteOf(text, start) === HASH && text.charCodeAt(start + 1) === SPACE;
      const font = isHeading ? WidgetFont.large : WidgetFont.small;
      const lineHeight = isHeading ? HEADING_HEIGHT + largeExtra : LINE_HEIGHT + smallExtra;
      const step = byteOf(text, start) === NEWLINE ? GAP_HEIGHT : lineHeight;
      const color = isHeading ? accentInk() : ink;
      const tab = isHeading ? -1 : findTab(text, start);
      let x = LEFT;
      if (isHeading) start += 2;
      if (tab >= 0) {
        if (paint && this.shows(y, step)) drawGlyphs(text, start, tab, x, this.rowOf(y), accentInk(), font);
        // A key that is too wide for its column has a line to itself.
        if (advanceOver(font, text, start, tab) > WIDEST_KEY) y += step;
        x = this.meaningsLeft;
        start = tab + 1;
      }
      do {
        const end = lineEnd(text, start, RIGHT - x, font);
        if (paint && this.shows(y, step)) drawGlyphs(text, start, end, x, this.rowOf(y), color, font);
        start = nextLine(text, end);
        y += step;
      } while (start < length && byteOf(text, start - 1) !== NEWLINE);
    }
    return y;
  }

  private shows(y: i32, height: i32): bool {
    return y >= this.scroll - MARGIN && y + height <= this.scroll + VIEW_HEIGHT + MARGIN;
  }

  private rowOf(y: i32): i32 {
    return TITLE_HEIGHT + MARGIN + y - this.scroll;
  }
}

/** The index of the tab in the line that begins at `start`, or -1. */
function findTab(text: string, start: i32): i32 {
  for (let i = start, length = text.length; i < length; i++) {
    const byte = byteOf(text, i);
    if (byte === TAB) return i;
    if (byte === NEWLINE) break;
  }
  return -1;
}

function widestKey(text: string): i32 {
  let widest = 0;
  for (let i = 0, start = 0, length = text.length; i < length; i++) {
    const byte = byteOf(text, i);
    if (byte === NEWLINE) start = i + 1;
    else if (byte === TAB) {
      const width = advanceOver(WidgetFont.small, text, start, i);
      if (width <= WIDEST_KEY) widest = max(widest, width);
    }
  }
  return widest;
}
