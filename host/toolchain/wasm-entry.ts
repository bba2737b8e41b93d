// A project whose entry is a .wasm file from another compiler. The build only adds what the manifest says of it.
import { join } from "node:path";
import { InputError, withErrorPrefix } from "../base/errors.js";
import { MAX_ROM_BYTES, STANDARD_MEMORY_BYTES } from "../base/layout.js";
import { formatSize } from "../base/numbers.js";
import { isSameFile } from "../files/identity.js";
import { shownPath } from "../files/paths.js";
import { loadRom } from "../rom/rom.js";
import { HEADER, readSections } from "../wasm/sections.js";
import type { Inputs } from "./cache.js";
import { identitySection } from "./identity.js";
import { MANIFEST_FILE, type Manifest } from "./project/manifest.js";

export function hasWasmEntry({ entry }: Manifest): boolean {
  return /\.wasm$/i.test(entry);
}

/** Where a project's ROM is written: `ID.wasm`, or `ID.rom.wasm` if that would overwrite the entry. */
export function romPath(dir: string, { id, entry }: Manifest): string {
  const path = [`${id}.wasm`, `${id}.rom.wasm`]
    .map((name) => join(dir, name))
    .find((to) => !isSameFile(to, entry));
  if (path) return path;
  throw new InputError(
    `${id}.wasm and ${id}.rom.wasm are both the entry, so there is nowhere to write the ROM`,
  );
}

export function romFromWasm(manifest: Manifest, inputs: Inputs): Uint8Array {
  const { entry, flash, characters, memory = STANDARD_MEMORY_BYTES } = manifest;
  if (Object.keys(flash).length > 0 || characters !== undefined) {
    throw new InputError(
      `${MANIFEST_FILE}: "flash" and "characters" need an AssemblyScript entry; a .wasm file brings its own section "flash"`,
    );
  }
  if (!inputs.exists(entry)) {
    throw new InputError(`${shownPath(entry)}: no such file, though the manifest names it; compile it first`);
  }
  const file = inputs.read(entry, MAX_ROM_BYTES, "a ROM");
  const given = withErrorPrefix(shownPath(entry), () => loadRom(file));
  if (given.memoryBytes !== memory) {
    throw new InputError(
      `${shownPath(entry)} has ${formatSize(given.memoryBytes)} of memory, and the project has ${formatSize(memory)}; link it with that much, or set "memory" in ${MANIFEST_FILE}`,
    );
  }
  return Buffer.concat([...withoutIdentity(file), identitySection(manifest, given.ramReserved)]);
}

/** The file in pieces, but for any section in which it describes itself. */
function withoutIdentity(file: Uint8Array): Uint8Array[] {
  const pieces = [file.subarray(0, HEADER.length)];
  let from = HEADER.length;
  for (const { name, start, payload } of readSections(file)) {
    if (name !== "handset") pieces.push(file.subarray(from, start + payload.length));
    from = start + payload.length;
  }
  return pieces;
}
