import { loadRom } from "../rom/rom.js";
import { customSection } from "../wasm/writer.js";
import { Flash } from "./assets/flash.js";
import { generate } from "./assets/generator.js";
import { flashModule, packAssets } from "./assets/pack.js";
import { compile } from "./compiler/compile.js";
import { identitySection } from "./identity.js";
import { describeToEditors } from "./project/editor.js";
import type { Manifest } from "./project/manifest.js";
import { writeSourceMap } from "./symbols/source-map.js";
import type { Workspace } from "./workspace.js";

/** Packs a project's assets, compiles its firmware, and joins them into a ROM that the machine accepts. */
export function makeRom(manifest: Manifest, workspace: Workspace, isForTests = false) {
  const { id, entry, memory } = manifest;
  const flash = new Flash();
  flash.fonts.characters = manifest.characters ?? "";
  const flashNames = flashModule(packAssets(manifest.flash, flash, workspace, generate), flash);
  describeToEditors(workspace.cacheDir, flashNames);
  const target = { memory, flashNames, mapUrl: `${id}.wasm.map`, isForTests };
  const { wasm, ramReserved, warnings, origins } = compile(entry, flash, workspace, target);
  warnings.push(...flash.warnings, ...flash.fonts.warnings());
  const rom = Buffer.concat([
    wasm,
    identitySection(manifest, ramReserved),
    customSection("flash", flash.bytes()),
  ]);
  return { rom, sourceMap: writeSourceMap(origins, loadRom(rom), flash), warnings };
}
