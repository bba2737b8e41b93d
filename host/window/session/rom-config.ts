import { DebugInfo } from "../../debug/debug-info.js";
import type { MazeDraft } from "../../games/maze/draft.js";
import type { MachineOptions } from "../../machine/options.js";
import type { Script } from "../../machine/script.js";
import type { Rom } from "../../rom/rom.js";
import type { Source } from "../debug-replies.js";

/** A ROM in the switcher, with all that it is run with. */
export interface RomConfig {
  /** Its key in the switcher. */
  name: string;
  title: string;
  /** Where it came from, in a few words, to tell it from another with the same title. */
  origin: string;
  rom: Rom;
  /** The file's absolute path, or a dropped file's name. It identifies the store of a ROM that has no id. */
  path: string;
  /**
   * Without a seed, each run draws one. With a store, as a recording has, the run starts from that store
   * and leaves the user's own alone.
   */
  options: Partial<MachineOptions>;
  /** The file that its card was made from. */
  cardFile?: CardFile;
  /** Stands for a watched ROM that has yet to build. */
  empty?: boolean;
  /** Played in its first run. */
  script?: Script;
  /** The bundled games have this, to open the user's own files. */
  cardFrom?(file: Uint8Array, warn: (text: string) => void): Uint8Array | Promise<Uint8Array>;
  /** The maze has this, to ask the user about a file that `cardFrom` refused or doubted. */
  draftFrom?(file: Uint8Array): MazeDraft | null | Promise<MazeDraft | null>;
  debug: DebugInfo;
  /** The files that `debug` names, as they were built. */
  sources: Source[];
}

export function withoutSource(rom: Rom): Pick<RomConfig, "rom" | "debug" | "sources"> {
  return { rom, debug: new DebugInfo(rom), sources: [] };
}

interface CardFile {
  name: string;
  /** The card that each game makes of the file, by the game's name in the switcher. */
  cards?: Map<string, Uint8Array>;
}

/** Without a file, the card is ejected. */
export function withCard(config: RomConfig, cardFile?: CardFile): RomConfig {
  const card = cardFile?.cards?.get(config.name) ?? new Uint8Array();
  return { ...config, cardFile, options: { ...config.options, card } };
}

/** Drops a recording's store, and its seed too, or every game would begin as the recording does. */
export function withOwnStore(config: RomConfig): RomConfig {
  const { store, seed, ...options } = config.options;
  return store ? { ...config, options } : config;
}

export function storeOwner({ rom, path }: RomConfig): string {
  return rom.id === null ? `file:${path}` : `id:${rom.id}`;
}

export function titleOf(rom: Rom, path: string): string {
  return rom.title ?? path.replace(/^.*[/\\]|\.wasm$/gi, "");
}
