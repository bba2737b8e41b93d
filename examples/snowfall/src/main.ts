// Too slow and too big on purpose. docs/check-a-budget.md finds out why, and mends it.
import { SKY } from "handset-sim/flash";
import { drawSprite, Key, KeyEvent } from "handset-sim/sdk";
import { blow, drawSnow, fall, scatter } from "./snow";

export function boot(): void {
  scatter();
}

export function key(code: i32, event: KeyEvent): void {
  if (event === KeyEvent.PRESSED) blow(code === Key.LEFT ? -1 : 1);
}

export function tick(): void {
  fall();
  drawSprite(SKY, 0, 0);
  drawSnow();
}
