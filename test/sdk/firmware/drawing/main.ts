import "./guard";
import { HOLED, SOLID } from "handset-sim/flash";
import { drawNumber, drawRegion, drawSprite, drawText, Font, LARGE_FONT, SMALL_FONT } from "handset-sim/sdk";

export {
  clipRect,
  dimRect,
  drawCardPixels,
  drawLine,
  drawPixel,
  drawRect,
  fillGradient,
  fillRect,
  fillRoundRect,
  fillScreen,
  mixColors,
  resetClip,
  setClip,
  translate,
} from "handset-sim/sdk";

const SAMPLE = "Wig, @jump!";

export function tick(): void {}

function fontOf(large: bool): Font {
  return large ? LARGE_FONT : SMALL_FONT;
}

export function region(
  holed: bool,
  left: i32,
  top: i32,
  width: i32,
  height: i32,
  x: i32,
  y: i32,
  anchor: i32,
  transform: i32,
): void {
  drawRegion(holed ? HOLED : SOLID, left, top, width, height, x, y, anchor, transform);
}

export function sprite(holed: bool, x: i32, y: i32, anchor: i32, transform: i32): void {
  drawSprite(holed ? HOLED : SOLID, x, y, anchor, transform);
}

export function text(large: bool, x: i32, y: i32, color: i32, anchor: i32): void {
  drawText(SAMPLE, x, y, color, fontOf(large), anchor);
}

export function textWidth(large: bool): i32 {
  return fontOf(large).widthOf(SAMPLE);
}

export function smallest(asNumber: bool): void {
  if (asNumber) drawNumber(i32.MIN_VALUE, 5, 5, 0xffffff);
  else drawText("-2147483648", 5, 5, 0xffffff);
}
