import { LARGE_FONT, SMALL_FONT } from "../fonts";
import { Font } from "../graphics/font";
import { mixColors, SCREEN_HEIGHT } from "../graphics/screen";

export const TITLE_HEIGHT = 22;
export const SOFT_KEYS_HEIGHT = 18;
/** Menus and text pages fill what lies between the two bars. */
export const PANE_HEIGHT = SCREEN_HEIGHT - TITLE_HEIGHT - SOFT_KEYS_HEIGHT;

const BLACK = 0x000000;
export const WHITE = 0xffffff;

export let accent = 0x2468c8;
export let paper = 0xf6f8fc;
export let ink = 0x18202c;

/** The three colours that all widgets take theirs from: bars and highlights, backgrounds, and text. */
export function setTheme(accentColor: i32, paperColor: i32, inkColor: i32): void {
  accent = accentColor;
  paper = paperColor;
  ink = inkColor;
}

/** The fonts of all widgets. They are lazy, so that a ROM with no widgets does not get the built-in fonts. */
export class WidgetFont {
  @lazy static small: Font = SMALL_FONT;
  @lazy static large: Font = LARGE_FONT;
}

/** How many rows taller each font is than the built-in font, for which the widgets are laid out. */
export let smallExtra = 0;
export let largeExtra = 0;

/** The fonts of all widgets: `small` for running text and values, `large` for titles and labels. */
export function setFonts(small: Font, large: Font): void {
  WidgetFont.small = small;
  WidgetFont.large = large;
  smallExtra = small.height - SMALL_FONT.height;
  largeExtra = large.height - LARGE_FONT.height;
}

export function lighter(color: i32, share: i32): i32 {
  return mixColors(color, WHITE, share);
}

export function darker(color: i32, share: i32): i32 {
  return mixColors(color, BLACK, share);
}

/** The background colour, mixed with `share` 256ths of the text colour. */
export function shade(share: i32): i32 {
  return mixColors(paper, ink, share);
}

function isLight(color: i32): bool {
  return ((color >> 16) & 0xff) * 5 + ((color >> 8) & 0xff) * 9 + (color & 0xff) * 2 > 160 * 16;
}

/** Text that can be read on the accent colour. */
export function onAccent(): i32 {
  return isLight(accent) ? darker(accent, 220) : WHITE;
}

/** The accent colour as text that can be read on the paper. */
export function accentInk(): i32 {
  return mixColors(accent, ink, isLight(accent) === isLight(paper) ? 110 : 24);
}
