import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { sum } from "../../host/base/numbers.js";
import { runBench, shownProfile } from "../../host/bench/run.js";
import { judgeRun } from "../../host/bench/verdict.js";
import { planJobs } from "../../host/cli/bench/plan.js";
import { manifestOf } from "../../host/cli/setup.js";
import { decodePng } from "../../host/files/png.js";
import { findRom } from "../../host/loader/find-rom.js";
import { COST_MODELS } from "../../host/rom/cost/index.js";
import { handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";

/** `square(n, k)` turns a loop n * n times, `nest(n)` recurses n deep, and `paint` lights the first pixel. */
const ROM = romBytes(`
  (func $spin (param i32) (loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))))
  (func $boot (export "boot") (call $spin (i32.const 5000)))
  (func $tick (export "tick") (call $spin (i32.const 10)))
  (func $square (export "square") (param i32 i32) (result i32)
    (memory.fill (i32.const 0x11e00) (i32.const 1) (local.get 0))
    (call $spin (i32.mul (local.get 0) (local.get 0))) (i32.add (local.get 0) (local.get 1)))
  (func $nest (export "nest") (param i32) (if (local.get 0) (then (call $nest (i32.sub (local.get 0) (i32.const 1))))))
  (func $paint (export "paint") (param i32) (i32.store16 (i32.const 0) (local.get 0)))`);

const MANIFEST = {
  format: 1,
  id: "calls",
  title: "Calls",
  entry: "in.wasm",
  budgets: { frameCycles: 1000, callCycles: 10_000 },
  scenarios: [
    { name: "idle", frames: 3 },
    { name: "small", call: "square", args: [10, -1] },
    { name: "after keys", keys: "5", call: "paint", args: [65535] },
  ],
};
const cwd = tempDir({ "in.wasm": ROM, "handset.json": JSON.stringify(MANIFEST) });
const run = (line) => handset(line.split(" "), { cwd });
const read = (name) => readFileSync(join(cwd, name), "utf8");

async function judged(flags) {
  const found = await findRom(cwd);
  const jobs = await planJobs({ wanted: ".", found, manifest: await manifestOf(found) }, flags, null);
  return jobs.map((job) => judgeRun(runBench(job), null));
}

const textsOf = ({ verdict }) =>
  verdict.findings.map(({ text }) => text).filter((text) => !/stack/.test(text));

describe("a scenario's call", () => {
  it("follows boot or the scenario's keys, and each scenario is held to the budgets that concern it", async () => {
    const runs = await judged({});
    expect(runs.map(({ result }) => [result.frames, result.inputs.call, result.call?.result])).toEqual([
      [3, null, undefined],
      [0, "square(10, -1)", 9],
      [27, "paint(65535)", null],
    ]);
    expect(runs.map(textsOf)).toEqual(Array(3).fill(["Within budget."]));
  });

  it.each([
    [{ scenario: "small", args: [2, 3] }, 0, "square(2, 3)"],
    [{ scenario: "small", frames: 2 }, 2, "square(10, -1)"],
    [{ scenario: "small", call: "nest", args: [1] }, 0, "nest(1)"],
    [{ scenario: "idle", call: "nest", args: [1] }, 3, "nest(1)"],
  ])("gives way to the flags %j", async (flags, frames, call) => {
    const [{ result }] = await judged(flags);
    expect([result.frames, result.inputs.call]).toEqual([frames, call]);
  });

  it("is left out of the command that shows the worst frame", async () => {
    const [{ plan }] = await judged({ scenario: "after keys" });
    expect(plan.shot(4)).toBe("handset shot . --keys 5 --frames 5 -o frame-4.png");
  });
});

describe("a call's budget", () => {
  it("holds to the cycle, and names what is to blame in the call", async () => {
    const [{ result }] = await judged({ scenario: "small" });
    const actual = result.call.cycles;
    const [[kept], [broken]] = [
      await judged({ scenario: "small", maxCallCycles: actual }),
      await judged({ scenario: "small", maxCallCycles: actual - 1 }),
    ];
    expect([kept.verdict.outcome, broken.verdict.overBudget]).toEqual([
      "passed",
      [{ budget: "callCycles", limit: actual - 1, actual }],
    ]);
    expect(textsOf(broken)[1]).toMatch(/^spin takes \d{3} cycles, [\d.]+% of the call\.$/);
  });

  it("says so when there is no call to check", async () => {
    const [idle] = await judged({ scenario: "idle", maxCallCycles: 1 });
    expect(textsOf(idle)).toContain("The callCycles budget was not checked, because no call was made.");
  });
});

describe("the profile", () => {
  const selfOf = ({ lines }) => sum(lines, "cycles");

  it.each([{ scenario: "small" }, { scenario: "after keys" }])(
    "of boot or the call adds up to it: %j",
    async (flags) => {
      const [[boot], [call]] = [
        await judged({ ...flags, frame: "boot" }),
        await judged({ ...flags, frame: "call" }),
      ];
      expect([selfOf(boot.profile), selfOf(call.profile)]).toEqual([
        boot.result.cycles.boot,
        call.result.call.cycles,
      ]);
    },
  );

  it("that people see is the call's if no frames ran, up to a fault too", async () => {
    const parts = (await judged({})).map((each) => shownProfile(each).part);
    expect(parts).toEqual([null, "call", null]);
    const worst = (await judged({ frame: "worst" })).map((each) => shownProfile(each).part);
    expect(worst).toEqual([0, "call", 0]);
    const [faulted] = await judged({ call: "nest", args: [9999] });
    expect(shownProfile(faulted).calls.children.map(({ name }) => name)).toEqual(["nest"]);
  });

  it("in the JSON is the whole run's without --frame call", () => {
    const flags = "bench . --scenario small --functions";
    const [whole] = run(`${flags} --json --report r.html`).json;
    expect(sum(whole.functions, "self")).toBe(whole.cycles.total);
    expect(read("r.html")).toContain("<option selected>The call:");
    expect(run(flags).stdout).toMatch(/Functions, the call .*of call.*\n +spin +1 .*\n +square .*\n\n/);
    const calls = run("bench . --frame call --json").json;
    expect(calls.map(({ functions }) => sum(functions, "self"))).toEqual(
      calls.map(({ call }) => call.cycles),
    );
  });
});

describe("a sweep", () => {
  it("makes a fresh run for each value, and is compared with a baseline value by value", () => {
    const flags = "bench in.wasm --call square --sweep 10,30,20 --args 1 --json";
    const { json, stdout } = run(flags);
    expect(json.map(({ inputs, call, memory }) => [inputs.call, call.result, memory.ramTouched])).toEqual([
      ["square(10, 1)", 11, 10],
      ["square(30, 1)", 31, 30],
      ["square(20, 1)", 21, 20],
    ]);
    writeFileSync(join(cwd, "sweep.json"), stdout);
    expect(run(`${flags} --baseline sweep.json`).json.map(({ differences }) => differences)).toEqual([
      [],
      [],
      [],
    ]);
  });

  it("is a table with the growth, in the terminal and the summary", () => {
    const { status, stdout } = run("bench . --call square --sweep 10,100,1000 --args 0 --summary s.md");
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/\n +1,000 +[\d,]+ +n\^2\.00 +1,000 +\d+ +1000 +Over budget\n/),
    ]);
    expect(stdout).toMatch(/n = 100: Over budget: callCycles is/);
    expect(read("s.md")).toMatch(/\| 1,000 \| [\d,]+ \| n\^2\.00 \|/);
  });

  it("goes on after a value that faults, which the report marks", () => {
    const { status, stdout } = run("bench in.wasm --call nest --sweep 10,5000,100 --report r.html");
    expect([status, stdout]).toEqual([3, expect.stringMatching(/5,000 .*Faulted: stack-overflow\n +100 /)]);
    expect(stdout.match(/No budgets are set/g)).toHaveLength(1);
    const charts = read("r.html").match(/<svg viewBox.*?<\/svg>/gs);
    expect(charts.map((chart) => chart.match(/up to a stack-overflow fault/g).length)).toEqual([1, 2, 1]);
    expect(charts.join()).not.toMatch(/NaN|Infinity|undefined/);
  });

  it("says once what its runs share, and does not draw an early fault as a saving", () => {
    const { stdout } = run("bench . --call square --sweep 90,99999 --args 0 --report r.html");
    expect(stdout.match(/frameCycles budget was not checked/g)).toHaveLength(1);
    const [, dot, cross] = /d="M[\d.]+ ([\d.]+)L[\d.]+ ([\d.]+)" stroke-dasharray="0 6"/.exec(read("r.html"));
    expect(cross).toBe(dot);
  });
});

it("shot and trace make the call too", () => {
  run("shot in.wasm --call paint --args 0xffff -o a.png");
  expect(decodePng(readFileSync(join(cwd, "a.png"))).data[0]).toBe(255);
  const { json } = handset(["trace", ".", "--scenario", "after keys", "--var", "0x0", "--json"], { cwd });
  expect(json).toMatchObject([{ frame: null, call: "paint", function: "paint", before: 0, after: 255 }]);
});

it.each([
  [{ sweep: [1n] }, "--sweep needs --call"],
  [{ call: "square", sweep: [1n] }, "was given 1 argument"],
  [{ call: "nest", sweep: [1n, 1n << 32n] }, "is an i32, which 4294967296 is not"],
  [{ frames: 1, frame: "call" }, "--frame call needs --call"],
  [{ scenario: "small", args: [1] }, 'the scenario "small": "square" has the signature'],
])("bad flags are refused before any run: %#", async (flags, message) => {
  await expect(judged(flags)).rejects.toThrow(message);
});

it("a baseline's scenario that the manifest has lost is a warning in every view", () => {
  const saved = run("bench . --json").stdout;
  writeFileSync(join(cwd, "b.json"), saved + saved.replace('"scenario":"idle"', '"scenario":"boss"'));
  const { status, stderr } = run("bench . --baseline b.json --json --summary s.md --report r.html");
  expect(status).toBe(0);
  for (const text of [stderr, read("s.md"), read("r.html")])
    expect(text.match(/the scenario \S*boss\S* of calls, which the manifest no longer has/g)).toHaveLength(1);
  expect(run("bench . --scenario idle --baseline b.json").stderr.match(/no longer/g)).toHaveLength(1);
});

it("one line says how to choose the newest cost model, if none is named", () => {
  const newest = COST_MODELS.at(-1).name;
  const advice = (line) => run(line).stdout.match(/For the newest.*/g);
  expect(advice("bench .")).toEqual([`For the newest, put "costModel": "${newest}" in handset.json.`]);
  expect(advice("bench in.wasm")).toEqual([`For the newest, add --cost-model ${newest}.`]);
  expect(advice("bench in.wasm --cost-model arm9-1")).toBeNull();
});
