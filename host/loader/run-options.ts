import type { MachineOptions } from "../machine/options.js";
import type { FoundRom } from "./find-rom.js";

/**
 * Decides a run's options, for the command, the library and the window alike. What was asked for wins over the
 * project's manifest, and that wins over a recording. An option that none of them gives is left out, so that the
 * window can choose a random seed and its own store.
 */
export function resolveOptions(
  { rom, projectDir }: Pick<FoundRom, "rom" | "projectDir">,
  asked: Partial<MachineOptions>,
  recorded: Partial<MachineOptions> = {},
): Partial<MachineOptions> {
  const ofProject = projectDir ? { memory: rom.memoryBytes } : {};
  const given = Object.entries(asked).filter(([, value]) => value !== undefined);
  return { ...recorded, ...ofProject, ...Object.fromEntries(given) };
}
