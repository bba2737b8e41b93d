// Random programs must do what JavaScript does with the same source. Plain AssemblyScript would be no oracle,
// since most of the faults that this finds are its own.
import { afterEach, describe, expect, test, vi } from "vitest";
import * as optimiser from "../../host/toolchain/optimiser/optimise.js";
import { FUZZ_SCALE, FUZZ_SEED } from "../support/fuzz.js";
import { seeded } from "../support/random.js";
import { machineFor, project } from "./project.js";
import { randomSource } from "./random-source.js";
import { FIRMWARE_WORLD, JAVASCRIPT_WORLD } from "./random-world.js";

const FUNCTIONS = 30;
const NAMES = Array.from({ length: FUNCTIONS }, (_, i) => `f${i}`);
const ARGUMENTS = [
  [0, 1],
  [255, -1],
  [3, 0x7fffffff],
  [-129, 0x12345678],
  [256, 2],
];
const SEEDS = Array.from({ length: FUZZ_SCALE }, (_, i) => FUZZ_SEED * 100_000 + i);

/** Each call's result, and the hash of all state after it. */
function history(call) {
  call("digest", []);
  return ARGUMENTS.flatMap((args) =>
    NAMES.map((name) => `${name}(${args}) ${call(name, args)} ${call("digest", [])}`),
  );
}

afterEach(() => vi.restoreAllMocks());

describe.each(SEEDS)("program %i", (seed) => {
  const source = randomSource(seeded(seed), FUNCTIONS);

  test.each(["with", "without"])("does what JavaScript does, %s the optimiser", async (mode) => {
    if (mode === "without") vi.spyOn(optimiser, "optimise").mockImplementation(() => {});
    const machine = await machineFor(project({ "main.ts": FIRMWARE_WORLD + source.as }));
    if (mode === "without") expect(optimiser.optimise).toHaveBeenCalledOnce();
    const oracle = new Function(
      `"use strict"; ${JAVASCRIPT_WORLD}${source.js} return { digest, ${NAMES} };`,
    )();

    const expected = history((name, args) => oracle[name](...args.map(BigInt)));
    const actual = history((name, args) => machine.call(name, args)?.result ?? machine.fault.message);
    // All that follows the first difference differs too.
    const first = actual.findIndex((line, i) => line !== expected[i]);
    const culprit = source.as
      .split("export ")
      .find((text) => text.startsWith(`function ${actual[first]?.split("(")[0]}(`));
    expect(actual[first], culprit).toBe(expected[first]);
  });
});
