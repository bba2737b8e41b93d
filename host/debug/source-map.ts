// Fills a debug table from a source map.
import { decodedMappings, TraceMap } from "@jridgewell/trace-mapping";
import * as v from "valibot";
import type { Rom } from "../rom/rom.js";
import { LIBRARY_SOURCE, Symbols } from "../rom/symbols.js";
import type { DebugTable, LineRange } from "./table.js";

const NamesItsRom = v.object({ romCrc: v.number() });

/** Undefined if the map is damaged or belongs to another ROM. A ROM needs no map, so neither is an error. */
export function readSourceMap(text: string, rom: Rom): DebugTable | undefined {
  try {
    const json = JSON.parse(text);
    const extension: unknown = json.x_handset;
    if (v.is(NamesItsRom, extension) && extension.romCrc !== rom.crc) return undefined;
    const map = new TraceMap(json);
    const files = map.resolvedSources.map((name, index) => {
      const held = map.sourcesContent?.[index];
      return {
        name,
        isLibrary: LIBRARY_SOURCE.test(name),
        text: typeof held === "string" ? held : undefined,
      };
    });
    const lines = readLineRanges(json.mappings);
    // A map from another compiler has no symbols, and one from a later release may have some that we cannot read.
    return { ...(v.is(Symbols, extension) && hasEveryType(extension) && extension), files, lines };
  } catch {
    return undefined;
  }
}

/** A wasm source map has a single line, whose columns are offsets in the file. */
export function readLineRanges(mappings: string): LineRange[] {
  const [segments = []] = decodedMappings(new TraceMap({ version: 3, sources: [], names: [], mappings }));
  return segments.map(([start, file, line = 0, , inlinedCall = null]) => ({
    start,
    place: file === undefined ? null : [file, line + 1],
    inlinedCall,
  }));
}

function hasEveryType({ types, variables, unoptimised }: Symbols): boolean {
  const fields = types.flatMap((type) => (type.kind === "record" ? type.fields : []));
  const listsAreWhole = types.every((type) => type.kind !== "list" || type.item in types);
  return (
    listsAreWhole &&
    [...fields, ...variables, ...(unoptimised?.locals ?? [])].every(({ type }) => type in types)
  );
}
