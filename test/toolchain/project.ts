import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { Machine } from "../../host/machine/machine.js";
import { loadRom } from "../../host/rom/rom.js";
import { buildProject } from "../../host/toolchain/build.js";

export const TICK = "export function tick(): void {}\n";

export function write(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
}

/** A project in a folder that has a space in its name and lasts for one test. */
export function project(files, manifest = {}) {
  const dir = mkdtempSync(join(tmpdir(), "handset project "));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const fields = { format: 1, id: "demo", title: "Demo", entry: "main.ts", ...manifest };
  write(dir, { "handset.json": JSON.stringify(fields), ...files });
  return dir;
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
  return error.message.replaceAll(join(dir, "/"), "");
}
