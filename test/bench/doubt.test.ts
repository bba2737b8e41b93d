import { describe, expect, it } from "vitest";
import { runBench } from "../../host/bench/run.js";
import { judgeRun } from "../../host/bench/verdict.js";
import { DebugInfo } from "../../host/debug/debug-info.js";
import { parseScript } from "../../host/machine/script.js";
import { loadRom } from "../../host/rom/rom.js";
import { readMeasured } from "../../scripts/calibrate/measured.js";
import { liveValues, longCode } from "../rom/cost/strains.js";
import { romBytes } from "../support/wat.js";

function doubtOf(bytes, costModel, plan) {
  const rom = loadRom(bytes);
  const found = { rom, name: "game.wasm", path: "game.wasm", debug: () => new DebugInfo(rom) };
  const usual = {
    scenario: null,
    script: parseScript(""),
    frames: 0,
    call: null,
    budgets: {},
    probes: {},
    frame: null,
  };
  const { verdict } = judgeRun(runBench({ found, options: { costModel }, ...usual, ...plan }), null);
  return verdict.findings.find(({ text }) => text.includes("--arm"))?.text ?? null;
}

const called = (...args) => ({ call: { name: "run", args } });

describe("a count is doubtful", () => {
  it.each(["arm9-1", "arm9-2", "arm920t-1"])(
    "under %s, if much of it would be spills or instruction misses",
    (model) => {
      expect(doubtOf(romBytes(liveValues(32)), model, called(2000))).toMatch(/run has more live values than/);
      expect(doubtOf(romBytes(longCode(24)), model, called(10))).toMatch(/run misses the instruction cache/);
    },
  );

  it("under the newest model, only for instruction misses", () => {
    expect(doubtOf(romBytes(liveValues(32)), "arm920t-2", called(2000))).toBeNull();
    expect(doubtOf(romBytes(longCode(24)), "arm920t-2", called(10))).toMatch(
      /run misses the instruction cache/,
    );
  });

  it("in frames as in a call, but not in a run too short to matter", () => {
    const rom = romBytes(`${liveValues(32)} (func (export "tick") (call $run (i32.const 50)))`);
    expect(doubtOf(rom, "arm920t-1", { frames: 40 })).toMatch(/run has more live values than/);
    expect(doubtOf(rom, "arm920t-1", { frames: 2 })).toBeNull();
  });

  it("even if the count is so low that the run looks too short to matter", () => {
    expect(doubtOf(romBytes(longCode(24)), "arm9-2", called(2))).toMatch(/run misses the instruction cache/);
  });

  it("on every kernel that arm920t-1 undercounts by 40%, and on none from the games that it counts well", () => {
    const kernels = readMeasured()
      .map(({ name, rom, arm, metered }) => ({
        name,
        rom,
        ratio: metered["arm920t-1"] / arm["round-robin"].cycles,
      }))
      .filter(
        ({ name, ratio }) => ratio < 0.6 || (Math.abs(ratio - 1) < 0.15 && /^(maze|puzzle|sdk)-/.test(name)),
      );
    const names = (some) => some.map(({ name }) => name);
    const undercounted = names(kernels.filter(({ ratio }) => ratio < 0.6));
    expect(names(kernels.filter(({ rom }) => doubtOf(rom, "arm920t-1", called())))).toEqual(undercounted);
    expect(undercounted).toContain("long-loop");
  });
});
