// Reads a ROM's debug information, finds the files that it names, and gives each the one name that views show.
import { createRequire } from "node:module";
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { MIB } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { DebugInfo } from "../debug/debug-info.js";
import { readSourceMap } from "../debug/source-map.js";
import type { DebugTable, SourceFile } from "../debug/table.js";
import { packagePath } from "../files/package.js";
import { portablePath } from "../files/paths.js";
import { readText } from "../files/read.js";
import type { Rom } from "../rom/rom.js";

const MAX_MAP_BYTES = 32 * MIB;

/** The author's files are named from `sourceDir`. */
export function readDebugInfo(rom: Rom, romPath: string, sourceDir = dirname(romPath)): DebugInfo {
  const table = readTable(rom, romPath);
  return new DebugInfo(rom, table && { ...table, files: locate(table.files, sourceDir) });
}

function readTable(rom: Rom, romPath: string): DebugTable | undefined {
  try {
    return readSourceMap(readText(`${romPath}.map`, MAX_MAP_BYTES, "a source map"), rom);
  } catch {
    // A ROM needs no map, and an unreadable one must not hide the fault that it was wanted for.
    return undefined;
  }
}

function locate(files: SourceFile[], sourceDir: string): SourceFile[] {
  const paths = files.map(({ name }) => pathOf(name, sourceDir));
  const names = paths.map((path) => nameOf(path, sourceDir));
  return files.map((file, index) => {
    const [path, name] = [paths[index], names[index]];
    const isShared = names.indexOf(name) !== names.lastIndexOf(name);
    return { ...file, path, name: printable(isShared ? portablePath(sourceDir, path) : name) };
  });
}

/** A map names library files by their package, so that it is the same wherever those are installed. */
function pathOf(recorded: string, sourceDir: string): string {
  if (recorded.startsWith("handset-sim/sdk/"))
    return packagePath(recorded.replace("handset-sim", "assembly"));
  if (!recorded.startsWith("assemblyscript/std/")) return resolve(sourceDir, recorded);
  const compiler = dirname(createRequire(import.meta.url).resolve("assemblyscript/package.json"));
  return resolve(compiler, recorded.replace("assemblyscript/std", "std/assembly"));
}

/**
 * Baselines and reports are passed around, so a name says nothing of this computer. It starts at the package or the
 * project that holds the file, and a file that lies far from both goes by its last part.
 */
function nameOf(path: string, sourceDir: string): string {
  const inPackage = portablePath(packagePath(), path);
  if (inPackage.startsWith("assembly/")) return `handset-sim/${inPackage}`;
  const inProject = portablePath(sourceDir, path).replace(/.*(?=node_modules\/)/, "");
  return inProject.startsWith("../../") || isAbsolute(inProject) ? basename(path) : inProject;
}
