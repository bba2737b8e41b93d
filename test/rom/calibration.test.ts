// Holds the meter to the committed ARM9 reference. `npm run calibrate` makes that; this needs none of its tools.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { COST_MODELS } from "../../host/rom/cost/index.js";
import { loadRom } from "../../host/rom/rom.js";
import { accuracy, formatSummary } from "../../scripts/calibrate/accuracy.js";
import { meter, runPlainly } from "../../scripts/calibrate/handset-runs.js";
import { buildKernel, listKernels } from "../../scripts/calibrate/kernels.js";
import { readMeasured } from "../../scripts/calibrate/measured.js";

const committed = readMeasured();
// `meter` also checks each result against the one that the ARM code returned.
const today = committed.map((kernel) => ({ ...kernel, metered: meter(loadRom(kernel.rom), kernel.result) }));

describe("the meter", () => {
  it("undercounts no kernel by more than a quarter", () => {
    expect(accuracy(today, "arm920t-2").lowest).toBeGreaterThanOrEqual(-25);
  });

  // The aim is 8%. The model misses it, and may not be tuned on these.
  it("is within 10% at the median, on kernels that it was not tuned on", () => {
    const heldOut = today.filter(({ group }) => group === "held-out");
    expect(heldOut.length).toBeGreaterThanOrEqual(24);
    expect(accuracy(heldOut, "arm920t-2").median).toBeLessThanOrEqual(10);
  });

  it.each(COST_MODELS.map(({ name }) => name))(
    "counts every kernel as it did when %s was released",
    (model) => {
      const counts = (kernels) => kernels.map(({ name, metered }) => [name, metered[model]]);
      expect(counts(today)).toEqual(counts(committed));
    },
  );

  it("has the errors that the manual states", () => {
    expect(readFileSync(packagePath("scripts/calibrate/README.md"), "utf8")).toContain(formatSummary(today));
  });
});

describe("the reference", () => {
  it("has every kernel, in its group", () => {
    expect(committed.map(({ name, group }) => ({ name, group }))).toEqual(listKernels());
  });

  it("can be rebuilt: a kernel's source still gives the result that was measured", async () => {
    const kernel = committed.find(({ name }) => name === "sieve");
    expect(runPlainly(await buildKernel(kernel)).result).toBe(kernel.result);
    // The primes below 40,000.
    expect(kernel.result).toBe(4203);
  });
});

const counted = (cycles, coreCycles = cycles) => ({ cycles, coreCycles });

it("holds each model to the ARM run with its own caches, or to the core's cycles if it has none", () => {
  const models = ["arm9-2", "arm920t-1", "arm920t-2"];
  const arm = { "round-robin": counted(200, 100), random: counted(125, 100) };
  const kernels = [{ arm, metered: Object.fromEntries(models.map((model) => [model, 110])) }];
  expect(models.map((model) => accuracy(kernels, model).lowest)).toEqual([10, -45, -12]);
});

it("takes the median of the errors' sizes, and the extremes of the errors", () => {
  const kernels = [100, 70, 110, 120].map((cycles) => ({
    arm: { random: counted(100) },
    metered: { "arm920t-2": cycles },
  }));
  expect(accuracy(kernels, "arm920t-2")).toEqual({ median: 15, lowest: -30, highest: 20 });
  expect(accuracy(kernels.slice(1), "arm920t-2").median).toBe(20);
});
