// Runs repeat exactly, so a part of one is profiled by running up to it again. That keeps the first run fast.
import type { DebugInfo } from "../debug/debug-info.js";
import { callersProbe } from "../debug/profile/callers.js";
import { type HotLine, rankLines } from "../debug/profile/ranking.js";
import type { FoundRom } from "../loader/find-rom.js";
import { Machine } from "../machine/machine.js";
import type { Entry } from "../machine/observer.js";
import type { CallNode } from "../machine/probes/call-tree.js";
import { callsProbe } from "../machine/probes/calls.js";
import { type InstructionCycles, linesProbe } from "../machine/probes/lines.js";
import { playScript } from "../machine/script.js";
import type { Probe } from "../rom/instrument/probe.js";
import type { RunSetup } from "./inputs.js";

/** Boot, the call, or the frame with this number. */
export type RunPart = Entry["during"];

/** Where the cycles went. What was not measured, or never ran, is null or empty. */
export interface Profile {
  /** Null for the whole run. */
  part: RunPart | null;
  calls: CallNode | null;
  instructions: InstructionCycles | null;
  lines: HotLine[];
}

/** The ways to profile. Each costs the host time. */
export interface Profilers {
  calls: boolean;
  lines: boolean;
  /** Finds the callers of library lines. It needs `lines`. */
  callers?: boolean;
}

export const UNMEASURED = { calls: null, instructions: null, lines: [] };
const ALL: Profilers = { calls: true, lines: true, callers: true };

export function probesFor({ calls, lines, callers }: Profilers, debug: () => DebugInfo): Probe[] {
  return [
    ...(calls ? [callsProbe] : []),
    ...(lines ? [linesProbe] : []),
    ...(callers ? [callersProbe(debug())] : []),
  ];
}

/** Takes what a machine with these profilers has counted since the last time. */
export function takeProfile(
  machine: Machine,
  used: Profilers,
  debug: () => DebugInfo,
): Omit<Profile, "part"> {
  const instructions = used.lines ? machine.probe(linesProbe).take() : null;
  const callers = used.callers ? machine.probe(callersProbe(debug())).take() : [];
  return {
    calls: used.calls ? machine.probe(callsProbe).take() : null,
    instructions,
    lines: instructions ? rankLines(instructions, debug(), callers) : [],
  };
}

/** What a profile's shares are shares of. */
export function scopeOf({ part }: Profile): string {
  return typeof part === "number" ? "frame" : (part ?? "run");
}

/** Profiles all of `parts` in one replay. It leaves out those that a fault kept from running. */
export function profileParts(
  plan: RunSetup & { found: FoundRom },
  parts: (RunPart | null)[],
  onFrame?: (frame: number) => void,
): Profile[] {
  const { rom, debug } = plan.found;
  const probes = probesFor(ALL, debug);
  const machine = new Machine(rom, plan.options, { probes });
  const profiles: Profile[] = [];
  const passFrom = (ended: RunPart, next: RunPart): void => {
    if (parts.includes(ended)) profiles.push({ part: ended, ...takeProfile(machine, ALL, debug) });
    else if (parts.includes(next)) for (const probe of probes) machine.probe(probe).reset();
  };
  const partAt = (frame: number): RunPart => (frame < plan.frames ? frame : "call");
  const call = parts.includes("call") ? plan.call : null;
  const frames = call ? plan.frames : Math.max(-1, ...parts.filter((part) => typeof part === "number")) + 1;

  passFrom("boot", partAt(0));
  playScript(machine, plan.script, frames, ({ frame }) => {
    passFrom(frame, partAt(frame + 1));
    onFrame?.(frame);
  });
  if (call && !machine.fault) {
    machine.call(call.name, call.args);
    profiles.push({ part: "call", ...takeProfile(machine, ALL, debug) });
  }
  return profiles;
}
