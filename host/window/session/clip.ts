import { SLOT_MS } from "../../base/layout.js";
import { GifWriter } from "../../capture/gif.js";
import { Machine } from "../../machine/machine.js";
import { lcdPicture } from "../../machine/screen.js";
import { playFrames } from "../../machine/script.js";
import type { Run } from "./run.js";
import { inSlices } from "./slices.js";

/**
 * Makes a GIF of a run's last seconds. No pictures are kept for it: a second machine replays them from a
 * checkpoint, so the run can go on, or be rewound, meanwhile. `goOn` hears what share is done, and may give
 * up, which makes the result null.
 */
export function clip(
  run: Run,
  { seconds, scale }: { seconds: number; scale: number },
  goOn: (done: number) => boolean,
): Promise<Uint8Array | null> {
  const { rom, options, slots } = run.machine;
  const firstSlot = slots - (1000 * seconds) / SLOT_MS;
  const start = run.checkpoints.all.findLast((state) => state.slots <= firstSlot) ?? run.checkpoints.all[0];
  const [events, end] = [[...run.history.events], run.frame];
  const machine = new Machine(rom, options);
  machine.restore(start.snapshot);

  function* film(): Generator<void, Uint8Array | null> {
    const gif = new GifWriter(scale);
    if (end === start.frame) gif.add(lcdPicture(machine.lcd), SLOT_MS);
    for (const { frame, slots } of playFrames(machine, events, end)) {
      if (machine.slots > firstSlot) gif.add(lcdPicture(machine.lcd), slots * SLOT_MS);
      if (!goOn((frame - start.frame) / (end - start.frame))) return null;
      yield;
    }
    return gif.finish();
  }
  return new Promise((done, failed) => inSlices(film(), done, failed));
}
