// The speaker and the vibration motor. Neither blocks, and what MIDP answers with an exception is a trap.
import { DeviceFault } from "../fault.js";
import type { Bus, Imports } from "./bus.js";

const HIGHEST_NOTE = 127;
const FULL_VOLUME = 100;

export interface BuzzerHooks {
  /** `note` is MIDI's, 69 being 440 Hz; `volume` is 0 to 100. */
  tone?(note: number, ms: number, volume: number): void;
  /** 0 stops the motor. */
  vibrate?(ms: number): void;
}

export function buzzerImports(bus: Bus, hooks: BuzzerHooks): Imports<"tone" | "vibrate"> {
  return {
    tone(note, ms, volume) {
      if (note < 0 || note > HIGHEST_NOTE || ms <= 0) {
        throw new DeviceFault(
          "trap",
          `tone needs a note from 0 to 127 and at least 1 ms, not ${note} for ${ms} ms`,
        );
      }
      bus.charge("tone");
      hooks.tone?.(note, ms, Math.max(0, Math.min(volume, FULL_VOLUME)));
    },
    vibrate(ms) {
      if (ms < 0) throw new DeviceFault("trap", `vibrate cannot last ${ms} ms`);
      bus.charge("vibrate");
      hooks.vibrate?.(ms);
    },
  };
}
