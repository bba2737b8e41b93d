import { GifWriter } from "../../capture/gif.js";
import { Machine } from "../../machine/machine.js";
import { SLOT_MS } from "../../machine/options.js";
import { lcdPicture } from "../../machine/screen.js";
import { pressKeys } from "../../machine/script.js";
import type { Run } from "./run.js";

/**
 * Makes a GIF of a run's last seconds, yielding after each frame. No pictures are kept for it: a second
 * machine replays them from a checkpoint, so the run can go on, or be rewound, meanwhile.
 */
export function* clip(run: Run, seconds: number, scale: number): Generator<void, Uint8Array> {
  const { rom, options, slots } = run.machine;
  const firstSlot = slots - (1000 * seconds) / SLOT_MS;
  const start = run.checkpoints.all.findLast((state) => state.slots <= firstSlot) ?? run.checkpoints.all[0];
  const [events, end] = [run.history.events.slice(start.nextEvent), run.frame];
  const machine = new Machine(rom, options);
  machine.restore(start.snapshot);

  const gif = new GifWriter(scale);
  if (end === start.frame) gif.add(lcdPicture(machine.lcd), SLOT_MS);
  for (let frame = start.frame, next = 0; frame < end; frame++) {
    next = pressKeys(machine, events, next, frame);
    const { slots } = machine.runFrame();
    if (machine.slots > firstSlot) gif.add(lcdPicture(machine.lcd), slots * SLOT_MS);
    yield;
  }
  return gif.finish();
}
