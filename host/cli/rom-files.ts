import { existsSync } from "node:fs";
import { join } from "node:path";
import { unlessRefused } from "../base/errors.js";
import { packagePath } from "../files/package.js";
import { BUNDLED_ROMS, projectFolder } from "../loader/find-rom.js";

/**
 * The files that a command must not overwrite: its ROM and source map, and a project's manifest, assets and
 * scenario files. `withSources` adds the sources. With no ROM named, these are the bundled games' files.
 */
export async function romFiles(wanted: string | undefined, withSources: boolean): Promise<string[]> {
  const games = BUNDLED_ROMS.filter((name) => wanted === undefined || name === wanted);
  if (wanted === undefined || games.length > 0) {
    if (!withSources) return [];
    return (await Promise.all(games.map((name) => listedFiles(packagePath("roms", name))))).flat();
  }
  const dir = projectFolder(wanted);
  if (!dir) return existsSync(`${wanted}.map`) ? [`${wanted}.map`] : [];
  return [...(await listedFiles(dir)), ...(withSources ? await buildInputs(dir) : [])];
}

async function listedFiles(dir: string): Promise<string[]> {
  const { MANIFEST_FILE, readManifest } = await import("../toolchain/project/manifest.js");
  const files = [join(dir, MANIFEST_FILE)];
  // The command itself reports a bad manifest, or waits for it to be mended.
  const manifest = unlessRefused(() => readManifest(dir));
  if (!manifest) return files;
  const { id, entry, flash, scenarios } = manifest;
  files.push(join(dir, `${id}.wasm`), join(dir, `${id}.wasm.map`), join(dir, `${id}.rom.wasm`), entry);
  files.push(...Object.values(flash).map(({ path }) => path));
  for (const { script, card, open, store } of scenarios) {
    files.push(...[script, card, open, store].filter((path) => path !== undefined));
  }
  return files;
}

async function buildInputs(dir: string): Promise<string[]> {
  const { BuildError, buildProject } = await import("../toolchain/build.js");
  try {
    return (await buildProject(dir)).inputs;
  } catch (error) {
    if (error instanceof BuildError) return error.inputs;
    throw error;
  }
}
