import type { MachineOptions } from "../../machine/options.js";
import type { Script } from "../../machine/script.js";
import type { Rom } from "../../rom/rom.js";
import type { RomEntry } from "../replies.js";

/** A ROM in the switcher, with all that it is run with. */
export interface Cartridge extends RomEntry {
  rom: Rom;
  /** Whose store it uses, if the ROM has no id: its file's absolute path, or failing that its name. */
  path: string;
  /**
   * Without a seed, each run draws one. With a store, the run is a visitor's, such as a recording: it starts
   * from that store and leaves the user's own alone.
   */
  options: Partial<MachineOptions>;
  /** Stands for a watched ROM that has yet to build. */
  empty?: boolean;
  /** Played in its first run. */
  script?: Script;
  /** For the bundled games, which open the user's own files. */
  cardFrom?(file: Uint8Array): Uint8Array | Promise<Uint8Array>;
  /** `file:line` for an offset in the ROM file. */
  sourceOf?(offset: number): string | null;
}

export function storeOwner({ rom, path }: Cartridge): string {
  return rom.id === null ? `file:${path}` : `id:${rom.id}`;
}

export function titleOf(rom: Rom, path: string): string {
  return rom.title ?? path.replace(/^.*[/\\]|\.wasm$/gi, "");
}
