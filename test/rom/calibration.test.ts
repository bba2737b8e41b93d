// Holds the meter to the committed ARM9 reference. `npm run calibrate` makes that; this needs none of its tools.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { loadRom } from "../../host/rom/rom.js";
import { accuracy, CALIBRATED_MODELS, formatSummary, outliers } from "../../scripts/calibrate/accuracy.js";
import { meter, runPlainly } from "../../scripts/calibrate/handset-runs.js";
import { buildKernel, listKernels } from "../../scripts/calibrate/kernels.js";
import { readMeasured } from "../../scripts/calibrate/measured.js";

const committed = readMeasured();
// `meter` also checks each result against the one that the ARM code returned.
const today = committed.map((kernel) => ({ ...kernel, metered: meter(loadRom(kernel.rom), kernel.result) }));
const heldOut = today.filter(({ group }) => group === "held-out");

describe("the meter", () => {
  it("is within 10% of ARM9 code at the median, on kernels that it was not tuned on", () => {
    expect(heldOut.length).toBeGreaterThanOrEqual(25);
    expect(accuracy(heldOut, "arm920t-1").median).toBeLessThanOrEqual(10);
  });

  // The aim is none. The model misses it on these, and may not be tuned on them.
  it("is more than 40% out on two kernels alone", () => {
    expect(outliers(today, "arm920t-1")).toEqual(["level-parser", "subset-sum"]);
  });

  it.each(CALIBRATED_MODELS)("counts every kernel as it did when %s was released", (model) => {
    const counts = (kernels) => kernels.map(({ name, metered }) => [name, metered[model]]);
    expect(counts(today)).toEqual(counts(committed));
  });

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

it("holds a model that has no cache to the core's cycles alone", () => {
  const kernels = [{ arm: { cycles: 200, coreCycles: 100 }, metered: { "arm9-2": 110, cached: 110 } }];
  expect(["arm9-2", "cached"].map((model) => accuracy(kernels, model).median)).toEqual([10, 45]);
});

it("takes the median and the worst of the errors' sizes", () => {
  const kernels = [100, 70, 110, 120].map((cycles) => ({ arm: { cycles: 100 }, metered: { model: cycles } }));
  expect(accuracy(kernels, "model")).toEqual({ median: 15, worst: 30 });
  expect(accuracy(kernels.slice(1), "model")).toEqual({ median: 20, worst: 30 });
});
