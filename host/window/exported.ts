// What `handset export` puts into its file for the page to run.

import type { DebugTable } from "../debug/table.js";
import type { MachineOptions } from "../machine/options.js";
import type { Source } from "./debug-replies.js";

/** The id of the element that holds it as JSON. */
export const EXPORTED_ELEMENT = "rom";

export interface Exported {
  /** The ROM's file name, without its folder. */
  name: string;
  /** The same for the file that the card was made from. */
  cardName?: string;
  options: Partial<Omit<MachineOptions, "card" | "store">>;
  /** Recordings know a ROM by the CRC of its whole file, and `rom` is that file without its DWARF. */
  romCrc: number;
  /** The ROM, the card and the store are in base64. */
  rom: string;
  card?: string;
  store?: string;
  /** A key script. */
  keys?: string;
  /** Only `--source` adds this. */
  source?: { table: DebugTable; files: Source[] };
}
