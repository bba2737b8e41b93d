import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, watch } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { HANDSET, spawnHandset } from "../support/cli.js";
import { inShell } from "../support/shell.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";

const ROMS = {
  "good.wasm": romBytes(`(func (export "tick"))`),
  "bad.wasm": romBytes(`(func (export "tick") unreachable)`),
};

it.each([
  ["good.wasm", 0],
  ["good.wasm --max-rom 1", 1],
  ["bad.wasm", 3],
])("with no reader, bench %s is status %i and writes its report", async (args, status) => {
  const cwd = tempDir(ROMS);
  const child = spawn(process.execPath, [HANDSET, "bench", ...args.split(" "), "--report", "r.html"], {
    cwd,
  });
  child.stdout.destroy();
  child.stderr.destroy();
  expect([(await once(child, "close"))[0], existsSync(join(cwd, "r.html"))]).toEqual([status, true]);
});

it.skipIf(!existsSync("/dev/full")).each(["bench good.wasm", "puzzle shuffle --count 9", "--help"])(
  "%s says once that standard output is full",
  (args) => {
    expect(inShell(`handset ${args} > /dev/full`, tempDir(ROMS))).toMatchObject({
      status: 2,
      stderr: "error: cannot write to standard output: the disk is full\n",
    });
  },
);

it("an error of the host's own is status 70", () => {
  const cwd = tempDir({ ...ROMS, "break.cjs": "JSON.stringify = null;" });
  const env = { NODE_OPTIONS: "--require ./break.cjs" };
  const { status, stderr } = spawnHandset(["bench", "good.wasm", "--json"], { cwd, env });
  expect([status, stderr]).toEqual([70, expect.stringMatching(/^error: internal error: /)]);
});

it("Ctrl-C ends shot --every while it writes, and leaves only whole pictures", async () => {
  const [cwd, out] = [tempDir(ROMS), tempDir()];
  const watcher = watch(out);
  const args = ["shot", "good.wasm", "--every", "1", "--frames", "20000", "-o", join(out, "a.png")];
  const child = spawn(process.execPath, [HANDSET, ...args], { cwd });
  await once(watcher, "change");
  watcher.close();
  child.kill("SIGINT");
  expect((await once(child, "close"))[0]).toBe(130);
  expect(readdirSync(out).length).toBeLessThan(20000);
  expect(readdirSync(out).filter((name) => !/^a-\d+\.png$/.test(name))).toEqual([]);
});
