import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { resourceLimits } from "node:worker_threads";
import { InputError } from "../base/errors.js";
import { portablePath, shownPath } from "../files/paths.js";
import { BUILDER_STACK_MB, type Build, Builder, type BuildOptions } from "./builder.js";
import { cachePath, Inputs } from "./cache.js";
import { loadBinaryen } from "./load-binaryen.js";
import { MANIFEST_FILE, MAX_MANIFEST_BYTES, readManifest } from "./project/manifest.js";
import { hasWasmEntry, romPath } from "./wasm-entry.js";

/** A failed build. A change to one of `inputs` may mend it. */
export class BuildError extends InputError {
  constructor(
    message: string,
    readonly inputs: string[],
  ) {
    super(message);
  }
}

/** Builds the project in `folder` unless its ROM is up to date. A failure leaves the last good ROM in place. */
export async function buildProject(
  folder: string,
  { force = false, entry }: BuildOptions = {},
): Promise<Build> {
  const dir = resolve(folder);
  const cacheDir = join(dir, ".handset");
  const inputs = new Inputs(dir);
  try {
    const manifestPath = join(dir, MANIFEST_FILE);
    if (!inputs.exists(manifestPath)) {
      throw new InputError(
        `there is no ${MANIFEST_FILE} in ${shownPath(dir)}; "handset new DIR" starts a project`,
      );
    }
    inputs.read(manifestPath, MAX_MANIFEST_BYTES, "a manifest");
    const manifest = readManifest(folder);
    const isForTests = entry !== undefined;
    if (isForTests) {
      manifest.entry = resolve(dir, entry);
      if (!inputs.exists(manifest.entry)) throw new InputError(`${shownPath(manifest.entry)}: no such file`);
    }
    // Each test entry is built in a folder of its own, so that no build spoils another's.
    const ownDir = isForTests ? cachePath(cacheDir, "entry", portablePath(dir, manifest.entry)) : cacheDir;
    const wasmPath = romPath(isForTests ? ownDir : dir, manifest);
    const [receipt, warningsPath] = ["build.json", "warnings.json"].map((name) => join(ownDir, name));
    const hasMap = !hasWasmEntry(manifest) || inputs.exists(`${manifest.entry}.map`);
    const outputs = [warningsPath, ...(hasMap ? [`${wasmPath}.map`] : []), wasmPath];
    const known = !force && inputs.restore(receipt, outputs) && savedWarnings(warningsPath);
    if (known) return { wasmPath, rebuilt: false, inputs: inputs.paths, warnings: known };

    const workspace = { dir, cacheDir, inputs, force };
    // The compiler is slow to load, so only a build that needs it loads it.
    if (!hasWasmEntry(manifest)) await loadBinaryen();
    const { rom, sourceMap, warnings } = hasWasmEntry(manifest)
      ? await (await import("./wasm-rom.js")).makeWasmRom(manifest, workspace)
      : (await import("./make-rom.js")).makeRom(manifest, workspace, isForTests);
    const files = new Map<string, Uint8Array | string>();
    files.set(warningsPath, JSON.stringify(warnings.length > 0 ? { cwd: process.cwd(), warnings } : null));
    if (sourceMap !== null) files.set(`${wasmPath}.map`, sourceMap);
    else rmSync(`${wasmPath}.map`, { force: true });
    // The ROM comes last, so whoever sees it change finds its map.
    inputs.save(receipt, files.set(wasmPath, rom));
    return { wasmPath, rebuilt: true, inputs: inputs.paths, warnings };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error.cause instanceof RangeError && (resourceLimits.stackSizeMb ?? 0) < BUILDER_STACK_MB)
      return buildWithMoreStack(folder, { force, entry });
    throw new BuildError(error.message, inputs.paths);
  }
}

/** A generated sum of 500 terms, or a chain of 1,000 `else if`, runs the compiler out of a process's stack. */
async function buildWithMoreStack(folder: string, options: BuildOptions): Promise<Build> {
  const builder = new Builder();
  const outcome = await builder.build(folder, options);
  builder.close();
  if ("problem" in outcome) throw new BuildError(outcome.problem, outcome.inputs);
  return outcome;
}

/** A .wasm entry is compiled with this header, so it must be made before the project can be built. */
export async function writeFlashHeader(folder: string, { force = false }: BuildOptions = {}): Promise<void> {
  const [dir, manifest] = [resolve(folder), readManifest(folder)];
  if (!hasWasmEntry(manifest)) throw new InputError("--header is for a project whose entry is a .wasm file");
  const { packWasmFlash } = await import("./wasm-flash.js");
  await packWasmFlash(manifest, { dir, cacheDir: join(dir, ".handset"), inputs: new Inputs(dir), force });
}

/** Null if the last build ran in another working folder, since the paths in its warnings are relative to that. */
function savedWarnings(path: string): string[] | null {
  const saved: { cwd: string; warnings: string[] } | null = JSON.parse(readFileSync(path, "utf8"));
  if (!saved) return [];
  return saved.cwd === process.cwd() ? saved.warnings : null;
}
