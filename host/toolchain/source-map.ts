import { decodedMappings, encodedMappings, type SourceMapSegment, TraceMap } from "@jridgewell/trace-mapping";
import type { Rom } from "../rom/rom.js";
import { mappedPath } from "./sources.js";

/** Where a function is written: one of the compiler's paths, and a line from 1. */
export interface Declaration {
  path: string;
  line: number;
}

/** Opcodes that can stop a ROM or appear in its call stack with no instruction before them. */
const UNREACHABLE = 0x00;
const CALL = 0x10;

/**
 * The compiler's map with portable file names, and with each function's first instruction at its
 * declaration, which is where a profile points. Left alone, it could belong to anything that was inlined.
 */
export function finishSourceMap(text: string, declarations: (Declaration | null)[], rom: Rom): string {
  const map = new TraceMap(text);
  const sources = map.sources.map((source) => source ?? "");
  // A wasm map is one line, whose columns are offsets in the file.
  const original = decodedMappings(map)[0] ?? [];
  const segments = new Map<number, SourceMapSegment>(original.map((segment) => [segment[0], segment]));
  rom.module.functions.forEach(({ code: [first, second] }, index) => {
    const declaration = declarations[index];
    if (!declaration || !first || [UNREACHABLE, CALL].includes(rom.bytes[first.start])) return;
    const displaced = segments.get(first.start);
    if (second && displaced && displaced.length !== 1 && !segments.has(second.start)) {
      segments.set(second.start, [second.start, displaced[1], displaced[2], displaced[3]]);
    }
    if (!sources.includes(declaration.path)) sources.push(declaration.path);
    segments.set(first.start, [first.start, sources.indexOf(declaration.path), declaration.line - 1, 0]);
  });
  const finished = { version: 3 as const, sources: sources.map(mappedPath), names: [] };
  const mappings = encodedMappings(new TraceMap({ ...finished, mappings: [[...segments.values()]] }));
  return JSON.stringify({ ...finished, mappings });
}
