import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildProject } from "../../host/toolchain/build.js";
import { handset } from "../support/cli.js";
import { project } from "../toolchain/project.js";

const cwd = project({
  "main.ts": `import { reserve, reserveBytes } from "handset-sim/sdk";
    @unmanaged class Bug { hp: i32; }
    const bug = reserve<Bug>();
    export let total: i64 = 0, frames = 0;
    function hit(target: Bug, damage: u8): void {
      target.hp -= damage;
    }
    export function tick(): void {
      for (let row = 0; row < 3; row++) hit(bug, <u8>(row * 100 + 100));
      frames++;
    }
    export function count(turns: i32): void {
      let sum: i64 = 0;
      for (let turn = 0; turn < turns; turn++) {
        sum += turn;
        total ^= sum;
      }
    }
    export function spin(step: i32): void {
      let turn = 0;
      total = step;
      while (step > 0) turn += step;
      total = turn;
    }
    export function fill(): void {
      const bytes = reserveBytes(2);
      store<u8>(bytes, 7);
      frames = load<u16>(bytes);
    }`,
});
const { wasmPath } = await buildProject(cwd);
const trace = (words, ...more) => handset(["trace", ".", ...words.split(" "), ...more], { cwd });

describe("handset trace --at", () => {
  it("takes locals and their fields beside other variables, and keeps the records for which a condition holds", () => {
    const { json } = trace(
      "--at main.ts:6 --var damage --var target.hp --var frames --frames 2 --json",
      "--if",
      "damage != 200 && frames == 1 || target.hp == 0",
    );
    expect(json.map(({ values }) => Object.values(values))).toEqual([
      [100, 0, 0],
      [100, -344, 1],
      [44, -644, 1],
    ]);
  });

  it("gives the locals of every call when none is named", () => {
    expect(trace("--at main.ts:6 --frames 1 --if damage==44").stdout).toBe(
      'frame 0  main.ts:6  target = {"hp":-300}, damage = 44\n  under tick (main.ts:9)  row = 2\n',
    );
  });

  it("follows a line through more visits than are gathered at once", () => {
    const { json } = trace(
      "--at main.ts:16 --var sum --call count --args 209002 --json --if",
      "turn == 5 || turn == 110000 || turn == 209000 || turn == 209001",
    );
    expect(json.map(({ values }) => values.sum)).toEqual(
      [5, 110_000, 209_000, 209_001].map((n) => (n * (n + 1)) / 2),
    );
  });

  it("gives the locals before an endless loop, and then the fault", () => {
    const { status, json } = trace("--at main.ts:21 --call spin --args 2 --watchdog 0.01 --json");
    expect([status, json[0].calls]).toEqual([
      3,
      [{ function: "spin", source: "main.ts:21", locals: { step: 2, turn: 0 } }],
    ]);
  });

  it("shows a local that reserves a block as that block", () => {
    expect(trace("--at main.ts:28 --var bytes --var bytes[0] --call fill --json").json[0].values).toEqual({
      bytes: [7, 0],
      "bytes[0]": 7,
    });
  });

  it("has the other variables, and no locals, with the source map of an earlier release", () => {
    const map = JSON.parse(readFileSync(`${wasmPath}.map`, "utf8"));
    map.x_handset.unoptimised = undefined;
    copyFileSync(wasmPath, join(cwd, "old.wasm"));
    writeFileSync(join(cwd, "old.wasm.map"), JSON.stringify(map));
    const { json } = handset(
      "trace old.wasm --at main.ts:10 --var bug.hp --frames 2 --if frames>0 --json".split(" "),
      { cwd },
    );
    expect(json).toEqual([{ frame: 1, source: "main.ts:10", values: { "bug.hp": -688 } }]);
  });
});

it("handset trace --if keeps the changes after which it holds", () => {
  const { json } = trace("--var bug.hp --frames 2 --json --if", "bug.hp <= -344 && frames == 0");
  expect(json.map(({ before, after }) => [before, after])).toEqual([[-300, -344]]);
});

it.each([
  ["--var damage", "is a local; give a line of its function with --at"],
  ["--at main.ts:10 --var row", 'no variable "row"'],
  ["--at main.ts:6 --if damage=1", '--if: "damage=1" is not a comparison'],
])("handset trace refuses %s", (words, message) => {
  expect(trace(words)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
