import { linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { encodePng } from "../../host/files/png.js";
import { handset } from "../support/cli.js";
import { inShell, NO_SHELL } from "../support/shell.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";

const PICTURE = encodePng({ width: 8, height: 8, data: new Uint8Array(256).fill(255) });
const FILES = {
  "game.wasm": romBytes(`(func (export "tick"))`),
  "game.wasm.map": "{}",
  "m.txt": "0 0\n0 0\n",
  "b.txt": "1 2/3 0",
  "b.json": "{}",
  k: "5",
  "p.png": PICTURE,
  "w-0010.png": PICTURE,
  "w.diff.png": PICTURE,
  "page.html": "card",
  "deep/er/file": "5",
  "deep/k2": "5",
  "project/handset.json": JSON.stringify({
    ...{ format: 1, id: "p", title: "P", entry: "main.ts", flash: { DATA: "data.bin" } },
    scenarios: [{ name: "play", script: "play.keys" }],
  }),
  "project/main.ts": 'import { N } from "./other"; export function tick(): void { N; }',
  "project/other.ts": "export const N = 1;",
  "project/data.bin": "data",
  "project/play.keys": "5",
};

/** Only a line that needs a shell pays for one. */
const run = (line, cwd) =>
  /[<>&$]/.test(line) ? inShell(`handset ${line}`, cwd) : handset(line.split(" "), { cwd });

describe.skipIf(NO_SHELL)("a command's files", () => {
  const cwd = tempDir(FILES);
  symlinkSync("k", join(cwd, "soft"));
  symlinkSync("deep/er", join(cwd, "down"));
  symlinkSync("future", join(cwd, "dangling"));
  linkSync(join(cwd, "k"), join(cwd, "hard"));
  const names = readdirSync(cwd);

  const INPUT = /would overwrite .*, which is an input/;
  it.each([
    [
      "bench game.wasm --report game.wasm",
      /--report would overwrite game.wasm, which is an input \(the ROM\)/,
    ],
    ["bench game.wasm --profile game.wasm.map", INPUT],
    ["bench game.wasm --baseline b.json --profile b.json", INPUT],
    ["maze solve m.txt --png m.txt", INPUT],
    ["maze solve - --png m.txt < m.txt", INPUT],
    ["maze play m.txt --no-open --record m.txt", INPUT],
    ["puzzle play b.txt --no-open --record b.txt", INPUT],
    ["puzzle play --image p.png --no-open --record p.png", INPUT],
    ["run game.wasm --no-open --script k --record k", INPUT],
    ["export game.wasm --card page.html -o page.html", INPUT],
    ["shot puzzle --open p.png -o p.png", INPUT],
    ["shot puzzle --open w-0010.png --every 5 -o w.png", INPUT],
    ["shot puzzle --open w.diff.png --compare p.png -o w.png", INPUT],
    ...["k", "./deep/../k", "absent/../k", "soft", "hard", '"$PWD/k"'].map((path) => [
      `bench game.wasm --script k --save-store ${path}`,
      INPUT,
    ]),
    ["bench game.wasm --script deep/k2 --save-store down/../k2", INPUT],
    ...["p.wasm", "handset.json", "main.ts", "other.ts", "data.bin", "play.keys"].map((name) => [
      `bench project --report project/${name}`,
      INPUT,
    ]),
    ["bench game.wasm --report future --profile dangling", /--profile and --report would both be written/],
    ["shot game.wasm --every 5 -o x.png --save-store x-0005.png", /would both be written/],
    ["bench game.wasm --report k >> k", /standard output and --report would both/],
    ["bench game.wasm --report --json", /needs a file to write; .* write \.\/--json/],
    ["bench game.wasm --report -", /needs a file to write/],
    ["bench game.wasm --report deep", /it is a folder/],
    ["bench game.wasm --report k/report.html", /part of the path is not a folder/],
    ["maze solve --png x.gif", /writes only .png/],
  ])("%s is refused before any work", (line, message) => {
    const { status, stdout, stderr } = run(line, cwd);
    expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
    expect(readdirSync(cwd)).toEqual(names);
    for (const [name, content] of Object.entries(FILES)) {
      expect(readFileSync(join(cwd, name)).equals(Buffer.from(content)), name).toBe(true);
    }
  });

  it.each([
    "bench game.wasm --save-store s && handset bench game.wasm --store s --save-store s",
    "bench game.wasm --report /dev/null --profile /dev/null",
    "shot puzzle --open w-0010.png --every 4 --frames 12 -o w.png",
    "export game.wasm -o - > out.html",
  ])("%s is allowed", (line) => {
    expect(run(line, tempDir(FILES)).status).toBe(0);
  });
});
