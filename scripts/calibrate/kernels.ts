// Finds and builds the kernels: small ROMs whose `run()` does a fixed piece of work and returns a result.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { packagePath } from "../../host/files/package.js";
import { Inputs } from "../../host/toolchain/cache.js";
import { parseManifest, readManifest } from "../../host/toolchain/project/manifest.js";

export const kernelPath = (...parts: string[]) => packagePath("scripts", "calibrate", "kernels", ...parts);

/** The folders of `kernels/`. Prices may be chosen by looking at the first alone. */
export const GROUPS = ["tuning", "held-out"] as const;

export interface Kernel {
  name: string;
  group: (typeof GROUPS)[number];
}

/** The game whose tables and pictures a kernel gets, by the first word of its name. */
const FLASH_BY_PREFIX = new Map([
  ["maze", "maze"],
  ["puzzle", "puzzle"],
  ["sdk", "maze"],
]);

// These are the flags that the manual gives for a ROM in C.
const CLANG_FLAGS = ["--target=wasm32", "-O2", "-nostdlib", "-ffreestanding", "-mbulk-memory", "-c"];
const LINKER_FLAGS = [
  "--no-entry",
  "--initial-memory=131072",
  "--max-memory=131072",
  "--global-base=73216",
  "-zstack-size=4096",
];

export function listKernels(): Kernel[] {
  return GROUPS.flatMap((group) =>
    readdirSync(kernelPath(group))
      .filter((file) => /\.(ts|c)$/.test(file))
      .sort()
      .map((file) => ({ name: parse(file).name, group })),
  );
}

/** A kernel may export a `boot` that prepares its input. */
export async function buildKernel(kernel: Kernel): Promise<Uint8Array> {
  const dir = kernelPath(".handset");
  mkdirSync(dir, { recursive: true });
  const source = kernelPath(kernel.group, `${kernel.name}.c`);
  if (!existsSync(source)) return buildAssemblyScript(kernel, dir);
  const [object, rom] = ["o", "wasm"].map((extension) => join(dir, `${kernel.name}.${extension}`));
  execFileSync("clang", [...CLANG_FLAGS, source, "-o", object]);
  execFileSync("wasm-ld", [...LINKER_FLAGS, object, "-o", rom]);
  return readFileSync(rom);
}

/** Builds a kernel as `handset build` would, adding the `tick` that a ROM must have. */
async function buildAssemblyScript({ name, group }: Kernel, dir: string): Promise<Uint8Array> {
  const { makeRom } = await import("../../host/toolchain/make-rom.js");
  writeFileSync(
    join(dir, `${name}.ts`),
    `export * from "../${group}/${name}";\nexport function tick(): void {}\n`,
  );
  const manifest = parseManifest(
    JSON.stringify({ format: 1, id: name, title: name, entry: `${name}.ts` }),
    dir,
  );
  const game = FLASH_BY_PREFIX.get(name.split("-")[0]);
  if (game) manifest.flash = readManifest(packagePath("roms", game)).flash;
  return makeRom(manifest, { dir, cacheDir: dir, inputs: new Inputs(dir), force: false }).rom;
}
