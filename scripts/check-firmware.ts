// Compiles firmware projects, which is how AssemblyScript is type-checked. With no folders named, takes all.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../host/base/errors.js";
import { packagePath } from "../host/files/package.js";
import { buildProject } from "../host/toolchain/build.js";
import { MANIFEST_FILE } from "../host/toolchain/manifest.js";

function projectsIn(folder: string): string[] {
  if (existsSync(join(folder, MANIFEST_FILE))) return [folder];
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "node_modules")
    .flatMap((entry) => projectsIn(join(folder, entry.name)));
}

const named = process.argv.slice(2);
const projects =
  named.length > 0
    ? named
    : ["roms", "examples", "test/sdk"].flatMap((name) => projectsIn(packagePath(name)));

for (const project of projects) {
  try {
    const { warnings } = await buildProject(project);
    for (const warning of warnings) console.error(warning);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
