import { playMelody, stopMelody, tone, vibrate } from "handset-sim/sdk";
import { settings, writeSave } from "../save";

/** A soft click, and a brighter one for a tile that arrives home. */
export function soundSlide(home: bool): void {
  if (!settings.silent) tone(home ? 84 : 72, home ? 30 : 15, home ? 24 : 14);
}

/** There is no tile to slide that way. */
export function soundBump(): void {
  if (!settings.silent) vibrate(25);
}

export function soundHint(): void {
  if (!settings.silent) playMelody("A5 E6", 60, 30);
}

export function soundWin(record: bool): void {
  if (settings.silent) return;
  playMelody(record ? "C5 E5 G5 C6:2 G5 C6 E6:2 D6 E6 G6:5" : "C5 E5 G5 C6:2 G5 C6:4", 100, 45);
  vibrate(150);
}

export function toggleSound(): void {
  settings.silent = !settings.silent;
  stopMelody();
  soundSlide(true);
  writeSave();
}

export function soundSetting(): string {
  return settings.silent ? "Off" : "On";
}
