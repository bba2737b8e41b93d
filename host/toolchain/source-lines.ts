// From places in a ROM file to places in its source, through the source map that lies beside it.
import { createRequire } from "node:module";
import { dirname, resolve, sep } from "node:path";
import { eachMapping, TraceMap } from "@jridgewell/trace-mapping";
import { MIB } from "../base/numbers.js";
import { printable } from "../base/text.js";
import { packagePath } from "../files/package.js";
import { readText } from "../files/read.js";
import { type Fault, faultHeading } from "../machine/fault.js";
import type { Rom } from "../rom/rom.js";
import { shownPath } from "./paths.js";

export interface RomFile {
  rom: Rom;
  path: string | null;
}

export interface SourceLine {
  /** Absolute. */
  file: string;
  line: number;
}

/** The source of the instruction at `offset` in the ROM file; null where the map does not say. */
export type SourceLines = (offset: number | null) => SourceLine | null;

interface Mapping {
  at: number;
  source: SourceLine;
}

const MAX_MAP_BYTES = 32 * MIB;
const CALLS_SHOWN = 12;

/** A report asks for each profile of each run. A new build is a new `Rom`, so nothing here goes stale. */
const loaded = new WeakMap<Rom, Mapping[]>();

export function sourceLines({ rom, path }: RomFile): SourceLines {
  const mappings = loaded.get(rom) ?? (path ? readMappings(`${path}.map`) : []);
  loaded.set(rom, mappings);
  return (offset) => {
    if (offset === null) return null;
    const fn = rom.module.functions.findLast(({ code }) => code.length > 0 && code[0].start <= offset);
    if (!fn) return null;
    // A mapping lasts until the next, but never into another function.
    const [first, last] = [fn.code[0].start, fn.code[fn.code.length - 1].start];
    const own = mappings.filter(({ at }) => at >= first && at <= last);
    return (own.findLast(({ at }) => at <= offset) ?? own[0])?.source ?? null;
  };
}

/** `game.ts:12`, or nothing. */
export function formatSourceLine(source: SourceLine | null): string {
  return source ? `${shownPath(source.file)}:${source.line}` : "";
}

/** For a table: the package's own firmware goes by the package's name, not by where that is installed. */
export function briefSource(source: string | null): string {
  const installed = printable(packagePath("assembly")) + sep;
  if (!source?.startsWith(installed)) return source ?? "";
  return `handset-sim/assembly/${source.slice(installed.length).replaceAll(sep, "/")}`;
}

/** A fault in words, then its innermost calls, a line each. */
export function describeFault(fault: Fault, file: RomFile): string {
  const sourceOf = sourceLines(file);
  const calls = fault.stack.slice(0, CALLS_SHOWN).map((call) => {
    const place = formatSourceLine(sourceOf(call.offset));
    return `\n  in ${call.function}${place && ` (${place})`}`;
  });
  if (fault.stack.length > CALLS_SHOWN) calls.push("\n  ...");
  return `${faultHeading(fault)}: ${printable(fault.message)}${calls.join("")}`;
}

function readMappings(mapPath: string): Mapping[] {
  const mappings: Mapping[] = [];
  try {
    const map = new TraceMap(readText(mapPath, MAX_MAP_BYTES, "a source map"));
    eachMapping(map, ({ generatedColumn, source, originalLine }) => {
      if (source === null) return;
      mappings.push({
        at: generatedColumn,
        source: { file: fileOf(source, dirname(mapPath)), line: originalLine },
      });
    });
  } catch {
    // A ROM needs no map, and a damaged one must not hide the fault that it was wanted for.
    return [];
  }
  return mappings;
}

/** A map names library files by their package, so that it is the same wherever those are installed. */
function fileOf(source: string, mapDir: string): string {
  if (source.startsWith("handset-sim/sdk/")) return packagePath(source.replace("handset-sim", "assembly"));
  if (!source.startsWith("assemblyscript/std/")) return resolve(mapDir, source);
  const compiler = dirname(createRequire(import.meta.url).resolve("assemblyscript/package.json"));
  return resolve(compiler, source.replace("assemblyscript/std", "std/assembly"));
}
