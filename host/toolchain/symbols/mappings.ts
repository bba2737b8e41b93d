// Encodes a line table as a source map has it, with the inlined calls that it refers to.
import { encodedMappings, type SourceMapSegment, TraceMap } from "@jridgewell/trace-mapping";
import type * as as from "assemblyscript";
import { getOrAdd } from "../../base/maps.js";
import type { InlinedCall } from "../../rom/symbols.js";
import type { LineEntry } from "./binary.js";
import { readableNames } from "./names.js";
import type { Site } from "./sites.js";
import type { SourceList } from "./source-list.js";

/** A wasm source map has a single line, whose columns are offsets in the file. */
export function encodeLines(
  entries: LineEntry[],
  functions: string[],
  parsed: as.Source[],
  sources: SourceList,
) {
  const inlinedCalls: InlinedCall[] = [];
  const indices = new Map<string, number>();
  /** The index of the inlined call that `site` is in, if it is in one. */
  const callAround = ({ function: name, inlinedAt }: Site): number | null => {
    const place = inlinedAt?.place;
    if (!place) return null;
    return getOrAdd(indices, `${inlinedAt.id} ${name}`, () => {
      const call = { function: name, place: sources.place(place), within: callAround(inlinedAt) };
      return inlinedCalls.push(call) - 1;
    });
  };
  const segments = entries.map(({ offset, origin: site }): SourceMapSegment => {
    if (!site.place) return [offset];
    const [source, line] = sources.place(site.place);
    const call = callAround(site);
    return call === null ? [offset, source, line - 1, 0] : [offset, source, line - 1, 0, call];
  });
  const internal = [...new Set([...inlinedCalls.map((call) => call.function), ...functions])];
  const readable = readableNames(internal, parsed);
  return {
    callAround,
    mappings: encodedMappings(new TraceMap({ version: 3, sources: [], names: [], mappings: [segments] })),
    inlinedCalls: inlinedCalls.map((call) => ({
      ...call,
      function: readable[internal.indexOf(call.function)],
    })),
  };
}
