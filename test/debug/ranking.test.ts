import { beforeAll, expect, it } from "vitest";
import { culpritsOf } from "../../host/bench/culprits.js";
import { lineCosts } from "../../host/bench/lines.js";
import { runBench } from "../../host/bench/run.js";
import { lineTable } from "../../host/bench/tables/profile.js";
import { layOut } from "../../host/bench/tables/table.js";
import { DebugInfo } from "../../host/debug/debug-info.js";
import { formatPlace } from "../../host/debug/place.js";
import { findRom } from "../../host/loader/find-rom.js";
import { parseScript } from "../../host/machine/script.js";
import { listing } from "../../host/report/listing.js";
import { SourceFiles } from "../../host/report/source-files.js";
import { loadRom } from "../../host/rom/rom.js";
import { project } from "../bench/project.js";
import { romBytes } from "../support/wat.js";

/** Each copy of line 4 costs less than line 12, and both together cost more. */
const MAIN = `import { fillRect } from "handset-sim/sdk";
let sum = 1;
@inline function stir(turns: i32): void {
  for (let i = 0; i < turns; i++) sum = (sum ^ i) + (sum >> 3);
}
export function key(code: i32, event: i32): void {
  stir(200);
}
export function tick(): void {
  stir(200);
  sum++;
  for (let i = 0; i < 300; i++) sum = (sum ^ i) + (sum >> 3);
}
export function paint(): void {
  for (let i = 0; i < 50; i++) fillRect(i, i, 1, 1, sum);
  fillRect(0, 0, 176, 100, sum);
  fillRect(0, 0, 176, 150, sum);
  fillRect(0, 0, 176, 120, sum);
}
`;

const PLAN = { scenario: null, options: {}, script: parseScript("+5"), frames: 1, call: null, budgets: {} };
const run = (found, plan) =>
  runBench({ ...PLAN, found, probes: { lines: true, callers: true }, frame: null, ...plan });

let found = null;
beforeAll(async () => {
  found = await findRom(project({ main: MAIN }));
});

it("the verdict, the terminal and the report add up a line's inlined copies, and the JSON keeps them apart", () => {
  const ran = run(found, { frame: 0 });
  const rows = lineCosts(ran.profile.instructions, found.debug());
  expect(rows.slice(0, 3).map(({ place }) => place.line)).toEqual([12, 4, 4]);
  const cycles = (rows[1].cycles + rows[2].cycles).toLocaleString("en");

  const culprits = culpritsOf(ran, "frameCycles");
  expect(culprits[0]).toContain(`src/main.ts:4 in stir takes ${cycles} cycles`);
  expect(culprits.filter((text) => text.includes("main.ts:4 "))).toHaveLength(1);
  const [first, second] = layOut(lineTable(ran, ran.profile)).shown.map(({ cells }) =>
    cells.map(({ text }) => text),
  );
  expect([first[0], first[1], first.at(-1), second[0]]).toEqual([
    "src/main.ts:4",
    cycles,
    expect.stringMatching(/^stir, in (key and tick|tick and key)$/),
    "src/main.ts:12",
  ]);
  expect(listing(ran, ran.profile, new SourceFiles()).source).toContain(
    `<ol><li><button data-line="0:4"><code>main.ts:4</code><b>${cycles}<`,
  );
});

it("a line of the SDK names the line under which it took the most cycles, not the one that called most often", () => {
  const plan = { frames: 0, call: { name: "paint", args: [] } };
  const { wholeRun, result } = run(found, plan);
  const [{ place, caller }] = wholeRun.lines;
  expect(place.file).toMatch(/^handset-sim\/assembly\/sdk\//);
  expect([formatPlace(caller.place), caller.function]).toEqual(["src/main.ts:17", "paint"]);
  expect(wholeRun.lines.filter((line) => line.place.file === "src/main.ts" && line.caller)).toEqual([]);
  expect(run(found, { ...plan, probes: {} }).result).toEqual(result);
});

it("finds the caller of library code that was inlined, and of a library that calls back into the program", () => {
  const spin = (turns) =>
    `(local.set 0 (i32.const ${turns})) (loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))`;
  const rom = loadRom(
    romBytes(`(func $leaf (local i32) ${spin(10)})
      (func $callback (call $leaf))
      (func $each (call $callback) (call $leaf) (call $leaf))
      (func $tick (export "tick") (local i32) (call $each) ${spin(1000)})`),
  );
  const code = (name) => rom.module.functions.find((fn) => fn.name === name).code;
  const [OWN, LIBRARY] = [0, 1];
  const range = ({ start }, place, inlinedCall = null) => ({ start, place, inlinedCall });
  const debug = new DebugInfo(rom, {
    files: [
      { name: "own.c", isLibrary: false },
      { name: "library.h", isLibrary: true },
    ],
    inlinedCalls: [{ function: "spin", place: [OWN, 3], within: null }],
    lines: [
      range(code("leaf")[0], [LIBRARY, 1]),
      range(code("callback")[0], [OWN, 1]),
      range(code("each")[0], [LIBRARY, 2]),
      range(code("tick")[0], [OWN, 2]),
      range(code("tick")[1], [LIBRARY, 3], 0),
    ],
  });
  const { lines } = run({ rom, name: "a.wasm", debug: () => debug }).wholeRun;
  expect(lines.slice(0, 2).map(({ place, caller }) => [place, caller.place].map(formatPlace))).toEqual([
    ["library.h:3", "own.c:3"],
    ["library.h:1", "own.c:2"],
  ]);
});
