import { describe, expect, it } from "vitest";
import { parseBaseline } from "../../host/bench/baseline.js";
import { runBench } from "../../host/bench/run.js";
import { judgeAll, judgeRun } from "../../host/bench/verdict.js";
import { DebugInfo } from "../../host/debug/debug-info.js";
import { parseScript } from "../../host/machine/script.js";
import { loadRom } from "../../host/rom/rom.js";
import { romBytes } from "../support/wat.js";

const rom = loadRom(
  romBytes(`(func (export "tick") (drop (call $seed)))
    (func (export "divide") (param i32) (drop (i32.div_u (i32.const 1) (local.get 0))))
    (func (export "ignore") (param i32))`),
);
const divide = (by) => ({ name: "divide", args: [by] });

function run({ keys = "5", name = "game.wasm", id = null, scenario = null, ...plan } = {}) {
  const found = { rom: { ...rom, id }, name, path: name, debug: () => new DebugInfo(rom) };
  const usual = { frames: 10, options: {}, call: divide(1), budgets: {}, probes: {}, frame: null };
  return runBench({ found, scenario, script: parseScript(keys), ...usual, ...plan });
}

function baselineOf(...results) {
  return { entries: parseBaseline(results.map((result) => JSON.stringify(result)).join("\n")), tolerance: 0 };
}

const saved = (plan) => run(plan).result;
const savedWithoutInputs = (plan) => ({ ...saved(plan), inputs: undefined });

function expectRefused(earlier, reason) {
  const { status, gravest } = judgeAll([judgeRun(run(), baselineOf(earlier))]);
  expect([status, gravest.verdict.outcome]).toEqual(["stale-baseline", "not-compared"]);
  expect(gravest.verdict.comparison.reason).toMatch(reason);
}

describe("a baseline of a different run is not compared", () => {
  it.each([
    [{ frames: 347 }, "had 347 frames, not 10"],
    [{ frames: 347, keys: "5 wait:50 6" }, /had 347 frames, not 10$/],
    [{ keys: "6" }, "other key presses"],
    [{ keys: "wait:1 5" }, "other key presses"],
    [{ options: { seed: 7 } }, "seed 7, not 0"],
    [{ options: { card: Uint8Array.of(1) } }, "another card"],
    [{ options: { store: Uint8Array.of(1) } }, "another store"],
    [{ options: { clock: 52 } }, "52 MHz, not 104"],
    [{ options: { costModel: "arm9-2" } }, 'counted with "arm9-2"'],
    [{ call: divide(2) }, "called divide(2), not divide(1)"],
    [{ call: { name: "ignore", args: [1] } }, "called ignore(1)"],
    [{ call: null }, "called nothing"],
    [{ call: divide(0) }, "ended in a fault"],
    [{ name: "maze", id: "maze" }, "no run of game.wasm"],
  ])("%j", (plan, reason) => expectRefused(saved(plan), reason));

  it.each([
    [{ frames: 347 }, "had 347 frames, not 10"],
    [{ options: { clock: 52 } }, "another clock"],
    [{ call: null }, "made no call"],
    [{ call: divide(0) }, "ended in a fault"],
  ])("%j, though it records no inputs", (plan, reason) => expectRefused(savedWithoutInputs(plan), reason));

  it("nor is one game with the baseline of another", () => {
    const { verdict } = judgeRun(run({ name: "puzzle", id: "puzzle" }), baselineOf(saved({ name: "maze" })));
    expect(verdict.outcome).toBe("not-compared");
  });
});

describe("a baseline of the same run is compared", () => {
  it.each([
    { keys: "+5 wait:1 -5 // spelt another way" },
    { keys: "5 wait:50 6" },
    { options: { watchdog: 1, stack: 4096 } },
    { name: "renamed.wasm" },
  ])("%j", (plan) => {
    const { verdict } = judgeRun(run(), baselineOf(saved(plan)));
    expect(verdict).toMatchObject({ outcome: "passed", comparison: { changes: [], remarks: [] } });
  });

  it("among other runs of the same name", () => {
    expect(judgeRun(run(), baselineOf(saved(), saved({ frames: 99 }))).verdict.outcome).toBe("passed");
  });

  it("with a remark, if it records no inputs", () => {
    const { outcome, findings } = judgeRun(run(), baselineOf(savedWithoutInputs())).verdict;
    expect([outcome, findings[0].text]).toEqual([
      "passed",
      expect.stringMatching(/does not record its keys/),
    ]);
  });
});

it("a run that faults early is no improvement, and is not within budget", () => {
  const faulted = run({ options: { watchdog: 0.000001, clock: 1 }, budgets: { ram: 1000 } });
  const { comparison, findings } = judgeRun(faulted, baselineOf(saved())).verdict;
  expect([comparison.kind, findings.map(({ tone }) => tone)]).toEqual(["faulted", ["bad", "warn"]]);
});

it("a budget for frames is not passed by a run that has none", () => {
  const { outcome, findings } = judgeRun(run({ frames: 0, budgets: { frameCycles: 1 } }), null).verdict;
  expect([outcome, findings]).toEqual([
    "unchecked",
    [{ tone: "warn", text: expect.stringMatching(/not checked/) }],
  ]);
});

describe("the verdict on several runs", () => {
  const PLANS = {
    same: { scenario: "a" },
    added: { scenario: "b" },
    changed: { scenario: "a", frames: 3 },
    over: { scenario: "a", budgets: { rom: 1 } },
    changedAndOver: { scenario: "a", frames: 3, budgets: { rom: 1 } },
    faulty: { scenario: "a", call: divide(0) },
  };

  it.each([
    ["same same", "ok", "good", "All 2 runs passed"],
    ["same added", "ok", "warn", "1 of 2 runs could not be compared with the baseline; 1 passed"],
    ["added added", "stale-baseline", "warn", "All 2 runs could not be compared with the baseline"],
    [
      "same changed",
      "stale-baseline",
      "warn",
      "1 of 2 runs could not be compared with the baseline; 1 passed",
    ],
    [
      "added over",
      "failed",
      "bad",
      "1 of 2 runs went over budget; 1 could not be compared with the baseline",
    ],
    ["changedAndOver", "stale-baseline", "bad", "The run went over budget; the baseline does not match"],
    ["over faulty", "faulted", "bad", "1 of 2 runs faulted; 1 went over budget"],
  ])("%s", (names, status, tone, headline) => {
    const baseline = baselineOf(saved(PLANS.same));
    const runs = names.split(" ").map((name) => judgeRun(run(PLANS[name]), baseline));
    expect(judgeAll(runs)).toMatchObject({ status, tone, headline });
  });
});
