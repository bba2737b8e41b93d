// A project's entry may be a .wasm file from another compiler.
import { join } from "node:path";
import { InputError } from "../base/errors.js";
import { isSameFile } from "../files/identity.js";
import type { Manifest } from "./project/manifest.js";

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
