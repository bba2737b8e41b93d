import { SCREEN_WIDTH } from "../graphics/screen";
import { fillGradient, fillRect, fillRoundRect } from "../graphics/shapes";
import { drawText } from "../graphics/text";
import { Action, gameAction } from "../keys";
import { drawScrollBar, SCROLL_BAR_WIDTH } from "./bars";
import { drawFitted } from "./lines";
import {
  accent,
  accentInk,
  darker,
  ink,
  largeExtra,
  lighter,
  onAccent,
  PANE_HEIGHT,
  paper,
  shade,
  smallExtra,
  TITLE_HEIGHT,
  WidgetFont,
} from "./theme";

const ROW_HEIGHT = 23;
const ROWS_SHOWN = PANE_HEIGHT / ROW_HEIGHT;
const FIRST_ROW = TITLE_HEIGHT + ((PANE_HEIGHT - ROWS_SHOWN * ROW_HEIGHT) >> 1);
const MARGIN = 3;
const PADDING = 6;
const ARROW_ROOM = 8;

/** A list between the title bar and the soft keys. It holds no text: the items are given as it is drawn. */
@unmanaged
export class Menu {
  private count: i32;
  private cursor: i32;
  private firstShown: i32;
  private drawn: i32;

  /** The index of the highlighted item. */
  get selected(): i32 {
    return this.cursor;
  }

  open(count: i32, selected: i32 = 0): void {
    this.count = count;
    this.firstShown = 0;
    this.moveTo(max(0, min(selected, count - 1)));
  }

  /** Moves the highlight for an up or down key, round the ends. True if it was such a key. */
  navigate(code: i32): bool {
    const action = gameAction(code);
    if (this.count <= 0) return false;
    if (action === Action.UP) this.moveTo((this.cursor > 0 ? this.cursor : this.count) - 1);
    else if (action === Action.DOWN) this.moveTo(this.cursor + 1 < this.count ? this.cursor + 1 : 0);
    else return false;
    return true;
  }

  /** Draws the empty list. Follow it with `item` or `choice` for every item, in order. */
  draw(): void {
    this.drawn = 0;
    fillRect(0, TITLE_HEIGHT, SCREEN_WIDTH, PANE_HEIGHT, paper);
    if (this.count > ROWS_SHOWN) drawScrollBar(this.firstShown, ROWS_SHOWN, this.count);
  }

  item(label: string, value: string = ""): void {
    this.drawRow(label, value, false);
  }

  /** An item whose value the left and right keys change: it has arrows while it is highlighted. */
  choice(label: string, value: string): void {
    this.drawRow(label, value, true);
  }

  private moveTo(index: i32): void {
    this.cursor = index;
    this.firstShown = max(min(this.firstShown, index), index - ROWS_SHOWN + 1);
  }

  private drawRow(label: string, value: string, isChoice: bool): void {
    const index = this.drawn++;
    const row = index - this.firstShown;
    if (row < 0 || row >= ROWS_SHOWN) return;
    const y = FIRST_ROW + row * ROW_HEIGHT;
    const width = SCREEN_WIDTH - 2 * MARGIN - (this.count > ROWS_SHOWN ? SCROLL_BAR_WIDTH - 2 : 0);
    const lit = index === this.cursor;
    if (lit) {
      fillRoundRect(MARGIN, y, width, ROW_HEIGHT, 2, darker(accent, 64));
      fillGradient(MARGIN + 1, y + 1, width - 2, ROW_HEIGHT - 2, lighter(accent, 40), darker(accent, 12));
    } else if (index + 1 < this.count && index + 1 !== this.cursor && row + 1 < ROWS_SHOWN) {
      fillRect(MARGIN + PADDING, y + ROW_HEIGHT - 1, width - 2 * PADDING, 1, shade(22));
    }
    const color = lit ? onAccent() : accentInk();
    let edge = MARGIN + width - PADDING;
    if (isChoice && lit) {
      drawArrow(edge - 1, y + 11, -1, color);
      edge -= ARROW_ROOM;
    }
    const valueWidth = WidgetFont.small.widthOf(value);
    edge -= valueWidth;
    drawText(value, edge, y + 7 - (smallExtra >> 1), color, WidgetFont.small);
    if (isChoice && lit) {
      edge -= ARROW_ROOM;
      drawArrow(edge, y + 11, 1, color);
    }
    if (valueWidth > 0) edge -= PADDING;
    drawFitted(
      label,
      MARGIN + PADDING,
      y + 5 - (largeExtra >> 1),
      edge - MARGIN - PADDING,
      lit ? color : ink,
      WidgetFont.large,
    );
  }
}

/** A triangle that widens from its tip in the direction of `step`. */
function drawArrow(tipX: i32, tipY: i32, step: i32, color: i32): void {
  for (let i = 0; i < 4; i++) fillRect(tipX + i * step, tipY - i, 1, 2 * i + 1, color);
}
