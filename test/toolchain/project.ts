import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Machine } from "../../host/machine/machine.js";
import { loadRom } from "../../host/rom/rom.js";
import { buildProject } from "../../host/toolchain/build.js";
import { tempDir } from "../support/temp.js";

export const TICK = "export function tick(): void {}\n";

/** A project in a temporary folder, which has a space in its path. */
export function project(files, manifest = {}) {
  const fields = { format: 1, id: "demo", title: "Demo", entry: "main.ts", ...manifest };
  return tempDir({ "handset.json": JSON.stringify(fields), ...files });
}

export async function machineFor(dir, options = {}, hooks = {}) {
  return new Machine(loadRom(readFileSync((await buildProject(dir)).wasmPath)), options, hooks);
}

/** The message of a build that must fail, without the project's folder. */
export async function failure(dir) {
  const error = await buildProject(dir).then(
    () => null,
    (thrown) => thrown,
  );
  if (error?.name !== "InputError") throw error ?? new Error("the build did not fail");
  return error.message.replaceAll(join(dir, "/"), "").replace("the firmware does not compile\n", "");
}
