// Reads the source map that lies beside a ROM file, and finds the files that it names.
import { createRequire } from "node:module";
import { dirname, resolve, sep } from "node:path";
import { MIB } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { DebugInfo } from "../debug/debug-info.js";
import { packagePath } from "../files/package.js";
import { shownPath } from "../files/paths.js";
import { readText } from "../files/read.js";
import type { Rom } from "../rom/rom.js";

const MAX_MAP_BYTES = 32 * MIB;

/** `show` turns each source file's absolute path into the one to give. */
export function readDebugInfo(
  rom: Rom,
  romPath: string,
  show = shownPath,
  sourceDir = dirname(romPath),
): DebugInfo {
  return new DebugInfo(rom, readMap(`${romPath}.map`), (source) => show(fileOf(source, sourceDir)));
}

/** For a table: the package's own firmware goes by the package's name, not by where that is installed. */
export function briefSource(source: string | null): string {
  const installed = printable(packagePath("assembly")) + sep;
  if (!source?.startsWith(installed)) return source ?? "";
  return `handset-sim/assembly/${source.slice(installed.length).replaceAll(sep, "/")}`;
}

export function readMap(path: string): string | null {
  try {
    return readText(path, MAX_MAP_BYTES, "a source map");
  } catch {
    // A ROM needs no map, and an unreadable one must not hide the fault that it was wanted for.
    return null;
  }
}

/** A map names library files by their package, so that it is the same wherever those are installed. */
function fileOf(source: string, mapDir: string): string {
  if (source.startsWith("handset-sim/sdk/")) return packagePath(source.replace("handset-sim", "assembly"));
  if (!source.startsWith("assemblyscript/std/")) return resolve(mapDir, source);
  const compiler = dirname(createRequire(import.meta.url).resolve("assemblyscript/package.json"));
  return resolve(compiler, source.replace("assemblyscript/std", "std/assembly"));
}
