// Writes a ROM's source map: the standard fields, which any tool can read, and the symbols, which only ours do.
import { encodedMappings, type SourceMapSegment, TraceMap } from "@jridgewell/trace-mapping";
import type * as as from "assemblyscript";
import type { Rom } from "../../rom/rom.js";
import { type InlinedCall, SYMBOLS_VERSION, type Symbols } from "../../rom/symbols.js";
import type { Flash } from "../assets/flash.js";
import type { LineEntry } from "./binary.js";
import type { Owner, RecordedBlock } from "./blocks.js";
import { readableNames } from "./names.js";
import { placeOf } from "./place.js";
import type { Site } from "./sites.js";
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
  const { mappings, inlinedCalls } = encodeLines(origins, rom, sources);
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
  };
  const names = inlinedCalls.map((call) => call.function);
  return JSON.stringify({ version: 3, ...sources.fields(), names, mappings, x_handset: symbols });
}

/** A wasm source map has a single line, whose columns are offsets in the file. */
function encodeLines(origins: Origins, rom: Rom, sources: SourceList) {
  const inlinedCalls: InlinedCall[] = [];
  const indices = new Map<string, number>();
  /** The index of the inlined call that `site` is in, if it is in one. */
  const callAround = ({ function: name, inlinedAt }: Site): number | null => {
    if (!inlinedAt?.place) return null;
    const key = `${inlinedAt.id} ${name}`;
    if (!indices.has(key)) {
      const call = { function: name, place: sources.place(inlinedAt.place), within: callAround(inlinedAt) };
      indices.set(key, inlinedCalls.push(call) - 1);
    }
    return indices.get(key) ?? null;
  };
  const segments = origins.lineTable(rom).map(({ offset, site }): SourceMapSegment => {
    if (!site.place) return [offset];
    const [source, line] = sources.place(site.place);
    const call = callAround(site);
    return call === null ? [offset, source, line - 1, 0] : [offset, source, line - 1, 0, call];
  });
  const internal = [...new Set([...inlinedCalls.map((call) => call.function), ...origins.functions])];
  const readable = readableNames(internal, origins.sources);
  return {
    mappings: encodedMappings(new TraceMap({ version: 3, sources: [], names: [], mappings: [segments] })),
    inlinedCalls: inlinedCalls.map((call) => ({
      ...call,
      function: readable[internal.indexOf(call.function)],
    })),
  };
}
