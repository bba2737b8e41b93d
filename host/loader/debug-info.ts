// Reads a ROM's debug information, finds the files that it names, and gives each the one name that views show.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, isAbsolute, posix, resolve } from "node:path";
import * as v from "valibot";
import { MIB } from "../base/numbers.js";
import { printable } from "../base/printable.js";
import { DebugInfo } from "../debug/debug-info.js";
import type { FindFile } from "../debug/dwarf/files.js";
import { readDwarf } from "../debug/dwarf/index.js";
import { readSourceMap } from "../debug/source-map.js";
import type { DebugTable, SourceFile } from "../debug/table.js";
import { packagePath } from "../files/package.js";
import { portablePath } from "../files/paths.js";
import { readText } from "../files/read.js";
import type { Rom } from "../rom/rom.js";
import { FLASH_NAMES_SECTION, NamedBytes } from "../rom/symbols.js";
import { readSections } from "../wasm/sections.js";

const MAX_MAP_BYTES = 32 * MIB;
const FlashNames = v.pipe(v.string(), v.parseJson(), v.array(NamedBytes));

/** The author's files are named from `sourceDir`. */
export function readDebugInfo(rom: Rom, romPath: string, sourceDir = dirname(romPath)): DebugInfo {
  const table = rom.dwarf ? readDwarf(rom.dwarf, rom.module, fileFinder(sourceDir)) : readMap(rom, romPath);
  const { files = [], lines = [], flash = flashNames(rom) } = table ?? {};
  return new DebugInfo(rom, { ...table, files: locate(files, sourceDir), lines, flash });
}

function flashNames({ bytes }: Rom): NamedBytes[] | undefined {
  const section = readSections(bytes).find(({ name }) => name === FLASH_NAMES_SECTION);
  const names = v.safeParse(FlashNames, section && new TextDecoder().decode(section.payload));
  return names.success ? names.output : undefined;
}

/** DWARF says where the compiler ran. If the file is no longer there, its project has been moved. */
function fileFinder(sourceDir: string): FindFile {
  return ({ relative, whole }) => {
    const [recorded, moved] = [whole, relative].map((path) => resolve(sourceDir, path));
    return !existsSync(recorded) && existsSync(moved) ? moved : recorded;
  };
}

function readMap(rom: Rom, romPath: string): DebugTable | undefined {
  try {
    return readSourceMap(readText(`${romPath}.map`, MAX_MAP_BYTES, "a source map"), rom);
  } catch {
    // A ROM needs no map, and an unreadable one must not hide the fault that it was wanted for.
    return undefined;
  }
}

function locate(files: SourceFile[], sourceDir: string): SourceFile[] {
  const paths = files.map(({ name, path }) => path ?? pathOf(name, sourceDir));
  const names = files.map(({ name, path }, index) =>
    nameOf(paths[index], sourceDir, path ? posix.normalize(name) : basename(name)),
  );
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
 * project that holds the file, and a file that lies far from both goes by `shortName`.
 */
function nameOf(path: string, sourceDir: string, shortName: string): string {
  const inPackage = portablePath(packagePath(), path);
  if (inPackage.startsWith("assembly/")) return `handset-sim/${inPackage}`;
  const inProject = portablePath(sourceDir, path).replace(/.*(?=node_modules\/)/, "");
  return inProject.startsWith("../../") || isAbsolute(inProject) ? shortName : inProject;
}
