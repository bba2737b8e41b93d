// Runs repeat exactly, so a single frame is profiled by running up to it again. That keeps the first run fast.
import { Machine } from "../machine/machine.js";
import type { MachineOptions } from "../machine/options.js";
import type { CallNode } from "../machine/probes/call-tree.js";
import { callsProbe } from "../machine/probes/calls.js";
import { type InstructionCycles, linesProbe } from "../machine/probes/lines.js";
import { playScript, type Script } from "../machine/script.js";
import type { Rom } from "../rom/rom.js";

/** Where the cycles went. A part is null if it was not measured, or if the frame never ran. */
export interface Profile {
  /** Null for the whole run. */
  frame: number | null;
  calls: CallNode | null;
  instructions: InstructionCycles | null;
}

/** What a profile's shares are shares of. */
export function scopeOf({ frame }: Profile): string {
  return frame === null ? "run" : "frame";
}

/** Leaves out the frames that a fault kept from running. */
export function profileFrames(
  rom: Rom,
  { options, script }: { options: Partial<MachineOptions>; script: Script },
  frames: number[],
  onFrame?: (frame: number) => void,
): Profile[] {
  const machine = new Machine(rom, options, { probes: [callsProbe, linesProbe] });
  const [calls, lines] = [machine.probe(callsProbe), machine.probe(linesProbe)];
  const profiles: Profile[] = [];
  const clearBefore = (frame: number): void => {
    if (frames.includes(frame)) for (const reader of [calls, lines]) reader.reset();
  };
  clearBefore(0);
  playScript(machine, script, Math.max(...frames) + 1, ({ frame }) => {
    if (frames.includes(frame)) profiles.push({ frame, calls: calls.take(), instructions: lines.take() });
    clearBefore(frame + 1);
    onFrame?.(frame);
  });
  return profiles;
}
