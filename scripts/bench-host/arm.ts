// How fast the ARM core runs, beside a counter built on Unicorn that runs the same ARM code.
// Times are the processor's, over all threads, and ours include translating the code.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadImage } from "../../host/arm/compile/image.js";
import { Core } from "../../host/arm/core/core.js";
import { STACK_TOP } from "../../host/arm/layout.js";
import { formatTable } from "../../host/cli/table.js";
import { packagePath } from "../../host/files/package.js";
import { findRom } from "../../host/loader/find-rom.js";
import { DEFAULT_MANIFEST_COST_MODEL } from "../../host/rom/cost/index.js";
import { loadRom } from "../../host/rom/rom.js";
import { runScenario } from "../calibrate/games.js";
import { type Measured, readMeasured } from "../calibrate/measured.js";
import { buildWithUnicorn } from "../unicorn.js";

/** Every so many of the calibration's kernels, so that none is picked for its result. */
const KERNEL_STEP = 14;
/** One second of the handset's. */
const CYCLES_A_KERNEL = 104_000_000;
const SCENARIOS = [
  ["maze", "watch-serpentine"],
  ["puzzle", "long-search"],
];

interface Race {
  cycles: number;
  /** In seconds. */
  ours: number;
  unicorn: number;
}

export async function reportArmSpeed(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "handset-unicorn-"));
  const rows = [["Millions of cycles a second", "our core", "Unicorn", "ratio"]];
  const rate = (cycles: number, seconds: number): string => (cycles / seconds / 1e6).toFixed(0);
  const addRow = (name: string, { cycles, ours, unicorn }: Race): void => {
    rows.push([name, rate(cycles, ours), rate(cycles, unicorn), `${(unicorn / ours).toFixed(1)}x`]);
  };
  try {
    buildWithUnicorn(packagePath("scripts", "bench-host", "unicorn-counter.c"), join(folder, "counter"));
    const total: Race = { cycles: 0, ours: 0, unicorn: 0 };
    for (const kernel of readMeasured().filter((_, nth) => nth % KERNEL_STEP === 0)) {
      const result = race(kernel, folder);
      addRow(kernel.name, result);
      for (const field of ["cycles", "ours", "unicorn"] as const) total[field] += result[field];
    }
    addRow("these kernels together", total);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }

  for (const [game, scenario] of SCENARIOS) {
    const found = await findRom(game);
    const start = processorSeconds();
    const { arm } = await runScenario(found, scenario, DEFAULT_MANIFEST_COST_MODEL);
    rows.push([
      `${game}: ${scenario}, with the metered run`,
      rate(arm.summary.cycles, processorSeconds() - start),
    ]);
  }
  console.log(formatTable(rows, "lrrr").join("\n"));
}

function race({ name, rom: file, arm }: Measured, folder: string): Race {
  const rom = loadRom(file);
  const image = loadImage(rom);
  const [boot, run] = ["boot", "run"].map(
    (entry) => image.entries.get(rom.module.exports.get(entry) ?? -1) ?? 0,
  );
  const rounds = Math.ceil(CYCLES_A_KERNEL / arm["round-robin"].cycles);

  const spaceFile = join(folder, "space");
  writeFileSync(spaceFile, image.space);
  const args = [spaceFile, STACK_TOP, boot, run, rounds].map(String);
  const unicorn = Number.parseFloat(execFileSync(join(folder, "counter"), args, { encoding: "utf8" }));

  const core = new Core({ ...image, onUnaligned() {} });
  const call = (address: number): void => {
    core.call(address, STACK_TOP);
    if (core.run(Number.POSITIVE_INFINITY) !== "returned") throw new Error(`${name} called an import`);
  };
  if (boot) call(boot);
  const [start, cyclesBefore] = [processorSeconds(), core.clock.cycles];
  for (let round = 0; round < rounds; round++) call(run);
  const ours = processorSeconds() - start;

  const [mine, theirs] = [core.space, readFileSync(spaceFile)].map((space) =>
    space.subarray(0, rom.memoryBytes),
  );
  if (Buffer.compare(mine, theirs) !== 0) throw new Error(`${name} leaves other memory under Unicorn`);
  return { cycles: core.clock.cycles - cyclesBefore, ours, unicorn };
}

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
