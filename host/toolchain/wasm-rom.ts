// Builds a project whose entry is a .wasm file. The build only adds what the manifest says of it, and its assets.
import { dirname, isAbsolute, resolve } from "node:path";
import { decodeText } from "../base/decode-text.js";
import { InputError, withErrorPrefix } from "../base/errors.js";
import { MAX_ROM_FILE_BYTES, STANDARD_MEMORY_BYTES } from "../base/layout.js";
import { formatSize } from "../base/numbers.js";
import { portablePath, shownPath } from "../files/paths.js";
import { loadRom, type Rom } from "../rom/rom.js";
import { LIBRARY_SOURCE } from "../rom/symbols.js";
import { readSections, withoutSections } from "../wasm/sections.js";
import { LARGEST_INPUT } from "./cache.js";
import { identitySection } from "./identity.js";
import { MANIFEST_FILE, type Manifest } from "./project/manifest.js";
import { CHECKSUM_SECTION, packWasmFlash } from "./wasm-flash.js";
import type { Workspace } from "./workspace.js";

export async function makeWasmRom(
  manifest: Manifest,
  workspace: Workspace,
): Promise<{ rom: Uint8Array; sourceMap: string | null; warnings: string[] }> {
  const { entry, memory = STANDARD_MEMORY_BYTES } = manifest;
  const { inputs } = workspace;
  const flash = await packWasmFlash(manifest, workspace);
  if (!inputs.exists(entry)) {
    throw new InputError(`${shownPath(entry)}: no such file, though the manifest names it; compile it first`);
  }
  const file = inputs.read(entry, MAX_ROM_FILE_BYTES, "a ROM with its DWARF");
  const inEntry = <T>(work: () => T): T => withErrorPrefix(shownPath(entry), work);
  const given = inEntry(() => loadRom(file));
  if (given.memoryBytes !== memory) {
    throw new InputError(
      `${shownPath(entry)} has ${formatSize(given.memoryBytes)} of memory, and the project has ${formatSize(memory)}; link it with that much, or set "memory" in ${MANIFEST_FILE}`,
    );
  }
  const rom = Buffer.concat([
    withoutSections(file, ({ name }) => name === "handset" || name === CHECKSUM_SECTION),
    identitySection(manifest, given.ramReserved),
    ...inEntry(() => flash.sectionsFor(readSections(file))),
  ]);
  const built = inEntry(() => loadRom(rom));
  return { rom, sourceMap: movedSourceMap(entry, given, built, workspace), warnings: flash.warnings };
}

/** The map that lies beside the entry, made to fit the ROM and the project's folder. */
function movedSourceMap(entry: string, given: Rom, built: Rom, { dir, inputs }: Workspace): string | null {
  if (!inputs.exists(`${entry}.map`)) return null;
  const text = decodeText(inputs.read(`${entry}.map`, LARGEST_INPUT, "a source map"));
  try {
    const map = JSON.parse(text);
    const root = map.sourceRoot ? `${map.sourceRoot}/` : "";
    map.sourceRoot = undefined;
    map.sources = map.sources.map((name: string) => {
      const source = isAbsolute(name) ? name : root + name;
      const staysAsItIs = LIBRARY_SOURCE.test(source) || source.includes("://");
      return staysAsItIs ? source : portablePath(dir, resolve(dirname(entry), source));
    });
    if (map.x_handset?.romCrc === given.crc) map.x_handset.romCrc = built.crc;
    return JSON.stringify(map);
  } catch {
    // A ROM needs no map, so a damaged one is left for its reader to ignore.
    return text;
  }
}
