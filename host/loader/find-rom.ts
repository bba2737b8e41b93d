import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InputError } from "../base/errors.js";
import { MAX_ROM_FILE_BYTES } from "../base/layout.js";
import { quote } from "../base/printable.js";
import { suggestion } from "../base/suggestion.js";
import type { DebugInfo } from "../debug/debug-info.js";
import { packagePath } from "../files/package.js";
import { displayName, parseFile } from "../files/read.js";
import { loadRom, NOT_A_JAVA_VM, type Rom } from "../rom/rom.js";
import { readDebugInfo } from "./debug-info.js";

export const BUNDLED_ROMS = ["maze", "puzzle"] as const;

export type BundledRom = (typeof BUNDLED_ROMS)[number];

export interface FoundRom {
  rom: Rom;
  /** For reports: the ROM's id, or else the name of its file. */
  name: string;
  /** The absolute path of the .wasm file. */
  path: string;
  bundled: BundledRom | null;
  /** The folder of its manifest, for a project or a bundled game. */
  projectDir: string | null;
  /** The warnings of a project's build, each a whole message. */
  buildWarnings?: string[];
  /** Read on first use, since most runs never ask. */
  debug(): DebugInfo;
}

/**
 * Loads a bundled game by name, a .wasm file, or a project's folder, which is built if it has changed.
 * With `entry`, the project is built for a unit test, from that source file.
 */
export async function findRom(wanted: string, entry?: string): Promise<FoundRom> {
  const bundled = BUNDLED_ROMS.find((name) => name === wanted) ?? null;
  if (bundled) {
    const projectDir = packagePath("roms", bundled);
    const path = resolve(projectDir, `${bundled}.wasm`);
    if (!existsSync(path)) throw new InputError(`the ${bundled} ROM has not been built; run npm run build`);
    return { ...readRom(path), bundled, projectDir };
  }
  const projectDir = projectFolder(wanted);
  if (projectDir) {
    const { buildProject } = await import("../toolchain/build.js");
    const { wasmPath, warnings } = await buildProject(projectDir, { entry });
    return { ...readRom(wasmPath, projectDir), bundled, projectDir, buildWarnings: warnings };
  }
  if (/\.ja[rd]$/i.test(wanted)) throw new InputError(`${displayName(wanted)}: ${NOT_A_JAVA_VM}`);
  if (/^\w*$/.test(wanted) && !existsSync(wanted)) {
    const hint =
      suggestion(wanted, BUNDLED_ROMS) || "; give maze, puzzle, a .wasm file or a project's folder";
    throw new InputError(`there is no ROM ${quote(wanted)}${hint}`);
  }
  return { ...readRom(wanted), bundled, projectDir };
}

/** The absolute path of the project that `wanted` names, by its folder or its manifest; null for a file. */
export function projectFolder(wanted: string): string | null {
  if (basename(wanted) === "handset.json") return resolve(dirname(wanted));
  return existsSync(wanted) && statSync(wanted).isDirectory() ? resolve(wanted) : null;
}

function readRom(path: string, sourceDir?: string): Pick<FoundRom, "rom" | "name" | "path" | "debug"> {
  const rom = parseFile(path, MAX_ROM_FILE_BYTES, "a ROM with its DWARF", loadRom);
  let debug: DebugInfo | undefined;
  const name = rom.id ?? basename(path);
  return {
    rom,
    name,
    path: resolve(path),
    debug: () => (debug ??= readDebugInfo(rom, resolve(path), sourceDir)),
  };
}
