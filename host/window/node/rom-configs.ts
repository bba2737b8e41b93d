// Turns ROM files into what the window's switcher holds.
import { basename } from "node:path";
import { InputError } from "../../base/errors.js";
import { cardMakerFor } from "../../games/open.js";
import { BUNDLED_ROMS, type FoundRom, findRom } from "../../loader/find-rom.js";
import type { MachineOptions } from "../../machine/options.js";
import type { Script } from "../../machine/script.js";
import { type RomConfig, titleOf } from "../session/rom-config.js";
import { sourceFiles } from "./sources.js";

/** What the user has asked a ROM to be run with. */
export interface RomSetup {
  options: Partial<MachineOptions>;
  script: Script;
  /** The file that the card was made from. */
  cardPath?: string;
}

export type SetUp = (found: FoundRom) => Promise<RomSetup>;

export function configOf(found: FoundRom, { options, script, cardPath }: RomSetup): RomConfig {
  const { rom, path } = found;
  const isGame = BUNDLED_ROMS.some((id) => id === rom.id);
  return {
    name: switcherName(found),
    title: titleOf(rom, path),
    origin: found.bundled ? "built in" : basename(path),
    rom,
    path,
    options,
    cardFile: cardPath && cardPath !== "-" ? { name: basename(cardPath) } : undefined,
    script: script.events.length > 0 || script.length > 0 ? script : undefined,
    cardFrom: isGame ? async (file, warn) => (await cardMakerFor(rom))(file, warn) : undefined,
    draftFrom:
      rom.id === "maze"
        ? async (file) => (await import("../../games/maze/card.js")).draftFromFile(file)
        : undefined,
    // Read now, since the next build replaces the map, and the user edits the source.
    debug: found.debug(),
    sources: sourceFiles(found),
  };
}

/** Stays the same through rebuilds, even one that changes the ROM's id. */
export function switcherName({
  bundled,
  projectDir,
  path,
}: Pick<FoundRom, "bundled" | "projectDir" | "path">): string {
  return bundled ?? (projectDir ?? path).slice(-255);
}

export async function findConfig(name: string, setUp: SetUp): Promise<RomConfig> {
  const found = await findRom(name);
  return configOf(found, await setUp(found));
}

export async function bundledConfigs(setUp: SetUp): Promise<RomConfig[]> {
  const configs: RomConfig[] = [];
  for (const name of BUNDLED_ROMS) {
    try {
      configs.push(await findConfig(name, setUp));
    } catch (error) {
      // A game that is not built is no reason to keep another ROM from running.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return configs;
}
