// Builds all that the package ships. What is up to date is left alone.
import { existsSync } from "node:fs";
import { InputError } from "../host/base/errors.js";
import { packagePath } from "../host/files/package.js";
import { buildProject } from "../host/toolchain/build.js";
import { BUNDLED_ROMS } from "../host/toolchain/find-rom.js";
import { buildBundles } from "./build/bundles.js";
import { buildDeclarations } from "./build/declarations.js";

try {
  await buildBundles();
  buildDeclarations();
  for (const name of BUNDLED_ROMS) {
    if (existsSync(packagePath("roms", name, "handset.json"))) await buildProject(packagePath("roms", name));
  }
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
