// Flash assets for a ROM from another compiler, which learns their addresses from a C header that the build writes.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "../base/bytes.js";
import { InputError } from "../base/errors.js";
import { IN_FLASH } from "../base/layout.js";
import { shownPath } from "../files/paths.js";
import { writeWhole } from "../files/write.js";
import { FLASH_NAMES_SECTION } from "../rom/symbols.js";
import type { Section } from "../wasm/sections.js";
import { customSection } from "../wasm/writer.js";
import { Flash } from "./assets/flash.js";
import { type PackedAsset, packAssets } from "./assets/pack.js";
import { loadBinaryen } from "./load-binaryen.js";
import { MANIFEST_FILE, type Manifest } from "./project/manifest.js";
import type { Workspace } from "./workspace.js";

/** Each file that includes the header adds the header's checksum to this section of the entry. */
export const CHECKSUM_SECTION = "flash_header";
/** A text starts with its length, which C has no use for. */
const TEXT_LENGTH_BYTES = 2;

export interface WasmFlash {
  warnings: string[];
  /** Checks the entry's sections against the assets, and gives those to add to it. */
  sectionsFor(entry: Section[]): Uint8Array[];
}

/** Packs the manifest's assets, and writes their header unless it is up to date, so that `make` can go by its time. */
export async function packWasmFlash(manifest: Manifest, workspace: Workspace): Promise<WasmFlash> {
  const hasGenerator = Object.values(manifest.flash).some(({ kind }) => kind === "generator");
  if (hasGenerator) await loadBinaryen();
  const generator = hasGenerator ? await import("./assets/generator.js") : null;
  const flash = new Flash();
  flash.fonts.characters = manifest.characters ?? "";
  const assets = packAssets(manifest.flash, flash, workspace, generator?.generate);
  const definitions = assets.flatMap((asset) => definitionsOf(asset, flash)).join("\n");
  const checksum = crc32(Buffer.from(definitions)).toString(16).padStart(8, "0");
  const headerPath = join(workspace.cacheDir, "flash.h");
  const header = headerText(definitions, checksum);
  if (!existsSync(headerPath) || readFileSync(headerPath, "utf8") !== header) writeWhole(headerPath, header);
  workspace.inputs.read(headerPath, header.length, "a header");

  const sectionsFor = (entry: Section[]): Uint8Array[] => {
    const checksums = entry.find(({ name }) => name === CHECKSUM_SECTION)?.payload ?? [];
    if (Buffer.from(checksums).toString().replaceAll(checksum, "") !== "") {
      throw new InputError(
        `the assets have moved since it was compiled; compile it again, with the new ${shownPath(headerPath)}`,
      );
    }
    if (assets.length === 0) return [];
    if (entry.some(({ name }) => name === "flash")) {
      throw new InputError(
        `it has a section "flash" of its own, so ${MANIFEST_FILE} cannot have "flash" too`,
      );
    }
    const names = Buffer.from(JSON.stringify(flash.contents()));
    return [customSection("flash", flash.bytes()), customSection(FLASH_NAMES_SECTION, names)];
  };
  return { warnings: flash.warnings, sectionsFor };
}

function definitionsOf({ name, type, address, size }: PackedAsset, flash: Flash): string[] {
  const define = (suffix: string, value: number): string => `#define ${name}${suffix} ${value}u`;
  const start = typeof address === "function" ? address() : address;
  if (type !== "string") return [define("", start), ...(size === undefined ? [] : [define("_SIZE", size)])];
  const length = Buffer.from(flash.bytes()).readUInt16LE(start - IN_FLASH);
  return [define("", start - IN_FLASH + TEXT_LENGTH_BYTES), define("_SIZE", length)];
}

function headerText(definitions: string, checksum: string): string {
  return String.raw`/* Made by "handset build" from "flash" in ${MANIFEST_FILE}.
 * Each name is an address for handset_flash_read and handset_flash_read8. */
#ifndef HANDSET_FLASH_H
#define HANDSET_FLASH_H

${definitions}

/* By this, the build notices code that was compiled with older addresses. */
#ifdef __wasm__
__asm__(".section .custom_section.${CHECKSUM_SECTION},\"\",@\n.ascii \"${checksum}\"\n");
#endif

#endif
`;
}
