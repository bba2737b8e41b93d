// Writes a ROM's source map: the standard fields, which any tool can read, and the symbols, which only ours do.
import type * as as from "assemblyscript";
import type { Rom } from "../../rom/rom.js";
import { SYMBOLS_VERSION, type Symbols } from "../../rom/symbols.js";
import type { Flash } from "../assets/flash.js";
import type { LineEntry } from "./binary.js";
import type { Owner, RecordedBlock } from "./blocks.js";
import { encodeLines } from "./mappings.js";
import { placeOf } from "./place.js";
import { SourceList } from "./source-list.js";
import type { RecordedVariables } from "./variables.js";

/** What the compiler knows of where a ROM's code and data came from. */
export interface Origins extends RecordedVariables {
  sources: as.Source[];
  /** The compiler's name for each of the ROM's functions. */
  functions: string[];
  lineTable(rom: Rom): LineEntry[];
  blocks: RecordedBlock[];
  ownerNames: Map<Owner, string>;
}

export function writeSourceMap(origins: Origins, rom: Rom, flash: Flash): string {
  const sources = new SourceList(origins.sources);
  const { mappings, inlinedCalls } = encodeLines(
    origins.lineTable(rom),
    origins.functions,
    origins.sources,
    sources,
  );
  const symbols: Symbols = {
    version: SYMBOLS_VERSION,
    romCrc: rom.crc,
    blocks: origins.blocks.map(({ owner, address, bytes }) => ({
      name: (owner && origins.ownerNames.get(owner)) ?? "(literals)",
      place: owner && sources.place(placeOf(owner.range)),
      address,
      bytes,
    })),
    flash: flash.contents(),
    inlinedCalls,
    types: origins.types,
    variables: origins.variables.map(({ owner, ...variable }) => ({
      name: origins.ownerNames.get(owner) ?? owner.name,
      place: sources.place(placeOf(owner.range)),
      ...variable,
    })),
    unoptimised: origins.unoptimised?.(sources),
  };
  const names = inlinedCalls.map((call) => call.function);
  return JSON.stringify({ version: 3, ...sources.fields(), names, mappings, x_handset: symbols });
}
