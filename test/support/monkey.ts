import { createHash } from "node:crypto";
import { expect } from "vitest";
import { LCD_HEIGHT, LCD_WIDTH } from "../../host/base/layout.js";
import { gaugesOf, overBudget } from "../../host/bench/budgets.js";
import { KEY_NAMES } from "../../host/devices/keys.js";
import { packagePath } from "../../host/files/package.js";
import { Handset } from "../../host/index.js";
import { readManifest } from "../../host/toolchain/project/manifest.js";
import { FUZZ_SEED } from "./fuzz.js";
import { seeded } from "./random.js";

/**
 * Plays a bundled game with seeded random taps, holds, chords and pauses, and expects no fault, no overrun
 * and no broken budget. `options` are those of `Handset.load`. Returns how many different screens it saw
 * between presses, since keys that got stuck on one screen would pass without testing anything.
 */
export async function monkey(game, frames, { seed = FUZZ_SEED, ...options } = {}) {
  const handset = await Handset.load(game, { seed, ...options });
  const below = seeded(seed);
  // Keys that leave a screen are made rare, or the game would hardly be played.
  const keys = [...KEY_NAMES, ...Array(3).fill(["up", "down", "left", "right", "select"]).flat()];
  const screens = new Set();
  while (handset.frame < frames) {
    const chord = Array.from({ length: below(8) ? 1 : 3 }, () => keys[below(keys.length)]);
    for (const key of chord) handset.keyDown(key);
    handset.run(below(12) ? below(3) : below(40));
    for (const key of chord) handset.keyUp(key);
    handset.run(below(60) ? below(3) : below(300));
    screens.add(
      createHash("md5")
        .update(handset.read(0, LCD_WIDTH * LCD_HEIGHT * 2))
        .digest("hex"),
    );
  }
  const measured = handset.measurements();
  expect(measured.overruns).toBe(0);
  const { budgets } = readManifest(packagePath("roms", game));
  const gauges = gaugesOf(
    measured,
    { frameMax: measured.cycles.frameMax },
    Number.POSITIVE_INFINITY,
    budgets,
  );
  for (const gauge of gauges)
    expect(gauge).toMatchObject({ amount: expect.any(Number), budget: expect.any(Number) });
  expect(overBudget(gauges)).toEqual([]);
  return screens.size;
}
