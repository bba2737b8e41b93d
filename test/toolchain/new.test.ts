import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { readManifest } from "../../host/toolchain/project/manifest.js";
import { createProject } from "../../host/toolchain/project/new-project.js";
import { handset } from "../support/cli.js";
import { inShell, NO_SHELL } from "../support/shell.js";
import { tempDir } from "../support/temp.js";

describe("a new project", () => {
  const cwd = tempDir();
  const dir = join(cwd, "star catcher");
  const made = handset(["new", "star catcher"], { cwd });
  const tool = (script, ...args) =>
    spawnSync(process.execPath, [packagePath("node_modules", script), ...args], {
      cwd: dir,
      encoding: "utf8",
      env: { ...process.env, CI: "1", HANDSET_UPDATE: "" },
    });

  test("is named after its folder, and keeps its budgets with nothing installed", () => {
    expect(made).toMatchObject({
      status: 0,
      stderr: "",
      stdout: expect.stringContaining('cd "star catcher"'),
    });
    expect(made.stdout).toContain(packagePath("docs", "first-rom.md"));
    expect(readManifest(dir)).toMatchObject({ id: "star-catcher", title: "Star catcher" });
    expect(readdirSync(dir)).toEqual(expect.arrayContaining([".gitignore", "star-catcher.wasm"]));
    const { status, json } = handset(["bench", dir, "--json"]);
    expect({ status, json }).toMatchObject({
      status: 0,
      json: [{ scenario: "play", overruns: 0, overBudget: [] }],
    });
  });

  test("shows no errors in an editor", () => {
    expect(tool("typescript/bin/tsc", "-p", "src")).toMatchObject({ status: 0, stdout: "" });
  });

  test("passes tsc as a fresh clone, once it is installed, and then its own tests", () => {
    rmSync(join(dir, ".handset"), { recursive: true });
    // What `npm install` would link, without the network.
    mkdirSync(join(dir, "node_modules/@types"), { recursive: true });
    const { devDependencies } = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
    for (const [name, version] of Object.entries(devDependencies)) {
      const target = version.startsWith("file:") ? version.slice(5) : packagePath("node_modules", name);
      symlinkSync(target, join(dir, "node_modules", name), "junction");
    }
    expect(tool("typescript/bin/tsc")).toMatchObject({ status: 0, stdout: "" });
    expect(tool("typescript/bin/tsc", "-p", "test")).toMatchObject({ status: 0, stdout: "" });
    const { status, stdout, stderr } = tool("vitest/vitest.mjs", "run");
    expect(status, stdout + stderr).toBe(0);
    expect(stdout).toContain("3 passed");
  });
});

test("if one file is in the way, none is written", () => {
  const dir = tempDir({ "src/main.ts": "mine" });
  expect(handset(["new", dir])).toMatchObject({ status: 2, stderr: expect.stringContaining("main.ts") });
  expect(readdirSync(dir, { recursive: true })).toHaveLength(2);
  expect(readFileSync(join(dir, "src/main.ts"), "utf8")).toBe("mine");
});

test("a ROM of the project's name is in the way too", () => {
  const dir = join(tempDir({ "game/game.wasm": "mine" }), "game");
  expect(() => createProject(dir)).toThrow(/so as not to overwrite .*game.wasm/);
});

test.skipIf(NO_SHELL).each([
  [1, /cannot write .*\.(md|ts|png)/],
  [8, /cannot write .*\.wasm/],
])("on a disk that takes %i KiB a file, nothing is left behind", (size, message) => {
  const cwd = tempDir({ "here/notes.txt": "mine" });
  for (const folder of ["new/game", "here"]) {
    const { status, stderr } = inShell(`ulimit -f ${size}; handset new ${folder}`, cwd);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(readdirSync(cwd, { recursive: true })).toEqual(["here", "here/notes.txt"]);
  }
});

test("a file where a folder should be is refused", () => {
  const dir = tempDir({ art: "mine" });
  expect(() => createProject(dir)).toThrow("cannot make a project");
  expect(readdirSync(dir)).toEqual(["art"]);
});

test.each([
  ["Café $& Co", /^cafe-co$/],
  ["迷路", /^game-[0-9a-f]+$/],
  ["long".repeat(30), /^(long){16}$/],
])("a folder called %s gets a valid id", (name, id) => {
  const dir = join(tempDir(), name);
  createProject(dir);
  expect(readManifest(dir).id).toMatch(id);
});
