import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeWithGcc } from "../arm/tools.js";
import { handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";

const ROM = romBytes(`(global $at (mut i32) (i32.const 80001))
  (func $paint (export "tick") (local i32)
    (loop (i32.store (local.get 0) (i32.load (i32.mul (local.get 0) (i32.const 32))))
      (br_if 0 (i32.lt_u (local.tee 0 (i32.add (local.get 0) (i32.const 4))) (i32.const 4000)))))
  (func $skewed (export "skewed") (result i32) (global.set $at (i32.add (global.get $at) (i32.const 4)))
    (i32.add (i32.load (global.get $at)) (i32.const 42)))`);
const cwd = tempDir({ "rom.wasm": ROM });
const bench = (args, env) =>
  handset(["bench", "rom.wasm", "--cost-model", "arm920t-1", ...args], { cwd, env });

it("--arm says how to install the compiler where there is none, and the rest works", () => {
  const env = { PATH: cwd };
  expect(bench(["--arm"], env)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/apt-get.*brew.*winget/s),
  });
  expect(bench([], env).status).toBe(0);
});

describeWithGcc("bench --arm", () => {
  it("adds the ARM run's counts to the JSON, changes no other, and compiles once", () => {
    const first = bench(["--frames", "3", "--arm", "--json"]);
    const { arm, ...rest } = first.json[0];
    expect(rest).toEqual(bench(["--frames", "3", "--json"]).json[0]);
    expect(Object.keys(arm)).toEqual(
      expect.arrayContaining(["instructions", "instructionMisses", "dataMisses", "codeBytes", "stackPeak"]),
    );
    expect(arm).toMatchObject({ call: null, unaligned: [] });
    expect(arm.cycles).toBeGreaterThan(arm.coreCycles);
    expect(arm.cycles / arm.frameMax).toBeCloseTo(3, 1);
    expect(Math.abs(arm.cycles / rest.cycles.total - 1)).toBeLessThan(0.25);
    const again = bench(["--frames", "3", "--arm", "--json"]);
    expect([first.stderr, again.stderr, again.stdout]).toEqual([
      expect.stringContaining("Compiling"),
      "",
      first.stdout,
    ]);
  });

  it("gives a call's result, and names the function of an unaligned access", () => {
    const { json, stderr, status } = bench(["--call", "skewed", "--arm", "--json"]);
    expect(json[0].arm.call).toEqual({
      result: 42,
      cycles: expect.any(Number),
      coreCycles: expect.any(Number),
    });
    expect(stderr).toMatch(/1 unaligned access in skewed.*0x13885, in the call/);
    expect(status).toBe(0);
  });

  it("warns of a frame that only the meter finds within its budget", () => {
    const args = ["--frames", "1", "--arm", "--cost-model", "arm9-1", "--json"];
    const [{ cycles, arm }] = bench(args).json;
    expect(arm.frameMax).toBeGreaterThan(cycles.frameMax);
    const [{ findings }] = bench([...args, "--max-frame-cycles", `${cycles.frameMax}`]).json;
    expect(findings).toContainEqual(expect.stringMatching(/As ARM code, frame 0 takes .* over the budget/));
  });

  it("shows both counts in the terminal and the report", () => {
    const { stdout } = bench(["--frames", "3", "--arm", "--report", "report.html"]);
    expect(stdout).toMatch(/Cycles in all +[\d,]+ +[\d,]+ +[+-][\d.]+%/);
    expect(stdout).toMatch(/Self cycles as ARM code.*paint +[\d,]+ +[\d,]+/s);
    expect(readFileSync(join(cwd, "report.html"), "utf8")).toMatch(
      /"As ARM code","cycles":\[\d+,\d+,\d+\].*<h3>As ARM code/s,
    );
  });
});

describeWithGcc("--judge arm", () => {
  // This model has no cache, so the meter is far below the ARM run.
  const flags = ["--frames", "3", "--call", "skewed", "--cost-model", "arm9-1"];
  const judged = (...more) => bench([...flags, "--judge", "arm", ...more]);
  const read = (name) => readFileSync(join(cwd, name), "utf8");

  it("holds the ARM run's cycles to the budgets, and every view says so", () => {
    const [{ judge, cycles, call, arm }] = judged("--json").json;
    expect([judge, arm.boot + 3 * arm.frameMean + arm.call.cycles]).toEqual([
      "arm",
      expect.closeTo(arm.cycles, -1),
    ]);
    const limits = ["--max-frame-cycles", `${cycles.frameMax}`, "--max-call-cycles", `${call.cycles}`];
    const metered = bench([...flags, ...limits, "--arm"]);
    expect([metered.status, metered.stdout.match(/With --judge arm, that fails/g).length]).toEqual([0, 2]);
    expect(metered.stdout).toContain("judged by the meter");

    const { status, json } = judged(...limits, "--json", "--summary", "s.md", "--report", "r.html");
    expect([status, json[0].cycles, json[0].overBudget]).toEqual([
      1,
      cycles,
      [
        { budget: "frameCycles", limit: cycles.frameMax, actual: arm.frameMax },
        { budget: "callCycles", limit: call.cycles, actual: arm.call.cycles },
      ],
    ]);
    expect(json[0].findings[0]).toContain("in the ARM run");
    for (const view of [read("s.md"), read("r.html")])
      expect(view).toMatch(/judged by the ARM run \(arm-none/);
    const passed = judged("--max-frame-cycles", `${arm.frameMax}`).stdout;
    expect(passed).toMatch(/ARM cycles, worst frame.*Within budget, as judged by the ARM run/s);
  });

  it("compares a baseline by the ARM run's cycles, if it has the same judge and compiler", () => {
    const [saved] = judged("--json").json;
    const against = (changes) => {
      writeFileSync(join(cwd, "b.json"), JSON.stringify({ ...saved, ...changes }));
      const { status, json } = judged("--json", "--baseline", "b.json");
      return [status, json[0].notCompared ?? json[0].overBudget.map(({ budget }) => budget)];
    };
    const cheaper = {
      cycles: { ...saved.cycles, total: 1 },
      arm: { ...saved.arm, frameMax: saved.arm.frameMax - 1 },
    };
    expect(against(cheaper)).toEqual([1, ["baseline:arm.frameMax"]]);
    expect(against({ judge: undefined })).toEqual([
      2,
      expect.stringMatching(/judged by the meter, not the ARM run/),
    ]);
    expect(against({ arm: { ...saved.arm, compiler: "gcc 4" } })).toEqual([
      2,
      expect.stringMatching(/compiled by gcc 4/),
    ]);
  });
});

it("a manifest's judge needs the compiler, unless a flag overrules it", () => {
  const manifest = {
    format: 1,
    id: "j",
    title: "J",
    entry: "rom.wasm",
    judge: "arm",
    budgets: { ram: "50K" },
  };
  writeFileSync(join(cwd, "handset.json"), JSON.stringify(manifest));
  const withoutGcc = (...flags) => handset(["bench", ".", "--json", ...flags], { cwd, env: { PATH: cwd } });
  expect(withoutGcc()).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("apt-get") });
  expect(withoutGcc("--judge", "meter")).toMatchObject({ status: 0, json: [{ judge: "meter" }] });
});
