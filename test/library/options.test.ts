import { join } from "node:path";
import { expect, it, vi } from "vitest";
import * as output from "../../host/cli/output.js";
import { setUpRun } from "../../host/cli/setup.js";
import { Handset } from "../../host/index.js";
import { findRom } from "../../host/loader/find-rom.js";
import { Machine } from "../../host/machine/machine.js";
import { tempDir } from "../support/temp.js";
import { assemble } from "../support/wat.js";

// The command warns that the recording is of another build.
vi.spyOn(output, "warn").mockImplementation(() => {});

const HEADER = ["handset-recording 1", "rom 00000000", "frames 3", "memory 131072", "seed 7", "clock 52"];
const RECORDING = HEADER.map((line) => `//! ${line}\n`).join("");

const project = tempDir({
  "handset.json": JSON.stringify({ format: 1, id: "big", title: "Big", entry: "in.wasm", memory: "256K" }),
  "in.wasm": assemble('(module (memory (export "memory") 4 4) (func (export "tick")))'),
  "old.keys": RECORDING,
});

async function byCommand(flags) {
  const found = await findRom(project);
  const { options } = await setUpRun(found, { script: join(project, "old.keys"), ...flags });
  return new Machine(found.rom, options).frameBudget;
}

async function byLibrary(options) {
  return (await Handset.replay(project, RECORDING, options)).measurements().cycles.frameBudget;
}

it.each([byCommand, byLibrary])("a recording plays on a project that has since grown: %o", async (slot) => {
  expect(await slot({ clock: undefined })).toBe(2_080_000);
  expect(await slot({ clock: 26 })).toBe(1_040_000);
  await expect(slot({ memory: 131_072 })).rejects.toThrow(/declares 256 KiB/);
});
