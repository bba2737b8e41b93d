// Reads the source files that a ROM's debug information names, but only as they were when the ROM was built.
import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, unlessRefused } from "../base/errors.js";
import { formatSize, KIB } from "../base/numbers.js";
import type { SourceFile, SourceText } from "../debug/table.js";
import { readText } from "../files/read.js";
import { Inputs } from "../toolchain/cache.js";
import { readManifest } from "../toolchain/project/manifest.js";
import { hasWasmEntry } from "../toolchain/wasm-entry.js";
import type { FoundRom } from "./find-rom.js";

const MAX_FILE_BYTES = 512 * KIB;
/** An installer gives each file the time at which it was unpacked, so the games' sources may seem a little newer. */
const UNPACKING_MS = 60_000;

export function sourceReader({
  path: romPath,
  bundled,
  projectDir,
}: FoundRom): (file: SourceFile) => SourceText {
  // A build's receipt has a digest of every source. Without one that still holds, only the files' times can tell.
  const dir = dirname(romPath);
  // Another compiler's sources are not in the receipt, and must be older than the file that it made of them.
  const manifest = projectDir ? unlessRefused(() => readManifest(projectDir)) : null;
  const entry = manifest && hasWasmEntry(manifest) ? manifest.entry : null;
  const isCurrent = !entry && new Inputs(dir).restore(join(dir, ".handset", "build.json"), [romPath]);
  const isNewerThanRom = (time: number): boolean =>
    time > statSync(entry ?? romPath).mtimeMs + (bundled ? UNPACKING_MS : 0);
  return ({ path = "", text }) => {
    if (text !== undefined) return { text };
    try {
      const stats = statSync(path);
      if (!stats.isFile()) return { problem: "is not a file" };
      if (!isCurrent && isNewerThanRom(stats.mtimeMs))
        return { problem: "was modified after the ROM was built" };
      if (stats.size > MAX_FILE_BYTES) return { problem: `is larger than ${formatSize(MAX_FILE_BYTES)}` };
      return { text: readText(path, MAX_FILE_BYTES, "a source file") };
    } catch (error) {
      return { problem: error instanceof InputError ? "could not be read" : "was not found" };
    }
  };
}
