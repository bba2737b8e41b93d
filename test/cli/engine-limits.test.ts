import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { HANDSET } from "../support/cli.js";
import { romBytes } from "../support/wat.js";

it("bench gives no verdict on a ROM when the engine's own stack runs out", () => {
  const input = romBytes('(func $tick (export "tick") (call $tick))');
  const args = ["--stack-size=120", HANDSET, "bench", "-", "--stack", "64K"];
  const { status, stderr } = spawnSync(process.execPath, args, { input, encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringContaining("engine ran out of its own stack")]);
});

it("the longest key script runs in a small heap", () => {
  const input = "5  ".repeat(5_000_000);
  const args = ["--max-old-space-size=300", HANDSET, "bench", "maze", "--script", "-", "--frames", "2"];
  expect(spawnSync(process.execPath, args, { input }).status).toBe(0);
});
