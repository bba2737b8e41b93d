// Steps and menus are silent; sound is kept for what the player should notice.
import { playMelody, tone, vibrate } from "handset-sim/sdk";

export function soundBump(): void {
  tone(43, 30, 25);
  vibrate(25);
}

export function soundHint(): void {
  playMelody("E6 B6", 80, 30);
}

/** The tune climbs a note for each star, as the stars light. */
export function soundWin(stars: i32, starMs: i32): void {
  vibrate(120);
  if (stars === 1) playMelody("C5 E5 G5 - C6:4", starMs / 2, 50);
  else if (stars === 2) playMelody("C5 E5 G5 - C6:2 E6:4", starMs / 2, 50);
  else playMelody("C5 E5 G5 - C6:2 E6:2 G6 E6 C7:4", starMs / 2, 50);
}

export function soundFound(): void {
  playMelody("G5 C6 E6:2", 80, 40);
}

export function soundNoPath(): void {
  playMelody("E4 C4:3", 120, 40);
}
