// Builds firmware projects, which is how AssemblyScript is type-checked. With no folders named, takes all.
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../host/base/errors.js";
import { packagePath } from "../host/files/package.js";
import { buildProject } from "../host/toolchain/build.js";
import { MANIFEST_FILE, readManifest } from "../host/toolchain/project/manifest.js";
import { createProject } from "../host/toolchain/project/new-project.js";
import { TEMPLATES } from "../host/toolchain/project/templates.js";
import { hasWasmEntry } from "../host/toolchain/wasm-entry.js";

function projectsIn(folder: string): string[] {
  if (existsSync(join(folder, MANIFEST_FILE))) return [folder];
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "node_modules")
    .flatMap((entry) => projectsIn(join(folder, entry.name)));
}

async function check(project: string): Promise<void> {
  try {
    const { warnings } = await buildProject(project);
    for (const warning of warnings) console.error(warning);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

/** Templates are shipped as they lie, so each is built in a new project. One with a .wasm entry has its own compiler. */
async function checkTemplates(): Promise<void> {
  for (const template of Object.values(TEMPLATES)) {
    const project = mkdtempSync(join(tmpdir(), "handset-template-"));
    try {
      createProject(project, template);
      if (!hasWasmEntry(readManifest(project))) await check(project);
    } finally {
      rmSync(project, { recursive: true });
    }
  }
}

const named = process.argv.slice(2);
const all = () => ["roms", "examples", "test"].flatMap((folder) => projectsIn(packagePath(folder)));
for (const project of named.length > 0 ? named : all()) await check(project);
if (named.length === 0) await checkTemplates();
