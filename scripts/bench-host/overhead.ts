// What metering costs the host, as ratios to the same wasm unmetered.
import { formatTable } from "../../host/cli/table.js";
import { ENGINES, type EngineName } from "./engines.js";
import { gameWorkloads, kernelWorkloads, type Workload } from "./workloads.js";

const NAMES = Object.keys(ENGINES) as EngineName[];
const WARM_UP_MS = 20;
const SAMPLE_MS = 4;
const SAMPLES = 5;

const HEADINGS = {
  ours: "arm9-2",
  probed: "+ memory, profile",
  lines: "+ lines",
  cached: "arm920t-1",
  newest: "arm920t-2",
  newestLines: "+ all three",
};

type Ratios = Record<EngineName, number>;

export async function reportOverhead(everyKernel: boolean): Promise<void> {
  const games: [string, Ratios][] = [];
  const kernels: [string, Ratios][] = [];
  for (const workload of await gameWorkloads()) games.push([workload.name, await measure(workload)]);
  // Unmetered, every `flash_read8` is a call to the host, which would flatter the meter.
  for (const workload of kernelWorkloads()) {
    if (workload.rom.module.functions.some(({ imported }) => imported?.name === "flash_read8")) continue;
    kernels.push([workload.name, await measure(workload)]);
  }
  kernels.sort(([, a], [, b]) => a.newest - b.newest);

  const rows: [string, Ratios][] = [
    ...games,
    ...(everyKernel
      ? kernels
      : kernels.slice(-1).map(([name, its]): [string, Ratios] => [`worst kernel: ${name}`, its])),
    ["the games, geometric mean", geometricMeans(games)],
    [`${kernels.length} kernels, geometric mean`, geometricMeans(kernels)],
  ];
  const columns = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];
  const cells = rows.map(([name, ratios]) => [
    name,
    ...columns.map((engine) => `${ratios[engine].toFixed(ratios[engine] < 10 ? 2 : 1)}x`),
  ]);
  const heading = ["Time, against unmetered", ...Object.values(HEADINGS)];
  console.log(`${formatTable([heading, ...cells], "l".padEnd(heading.length, "r")).join("\n")}\n`);
}

async function measure({ name, rom, work }: Workload): Promise<Ratios> {
  const engines = NAMES.map((engine) => ENGINES[engine](rom));
  for (const engine of [...engines, ...engines]) work(engine);
  if (engines.some(({ memory }) => Buffer.compare(memory, engines[0].memory) !== 0)) {
    throw new Error(`${name}: the engines did not do the same work`);
  }
  const timeRounds = (nth: number, atLeastMs: number): number => {
    const start = processorMs();
    for (let rounds = 1; ; rounds++) {
      work(engines[nth]);
      const elapsed = processorMs() - start;
      if (elapsed >= atLeastMs) return elapsed / rounds;
    }
  };
  for (const nth of engines.keys()) timeRounds(nth, WARM_UP_MS);
  // The optimising compiler works in the background.
  await new Promise((resolve) => setTimeout(resolve, WARM_UP_MS));

  // Taking turns spreads a busy moment over all the engines.
  const best = engines.map(() => Number.POSITIVE_INFINITY);
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const nth of engines.keys()) best[nth] = Math.min(best[nth], timeRounds(nth, SAMPLE_MS));
  }
  return byEngine((engine) => best[NAMES.indexOf(engine)] / best[NAMES.indexOf("unmetered")]);
}

/** Unlike the time on the clock, this hardly depends on what else the computer is doing. */
function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function geometricMeans(rows: [string, Ratios][]): Ratios {
  return byEngine((engine) =>
    Math.exp(rows.reduce((sum, [, its]) => sum + Math.log(its[engine]), 0) / rows.length),
  );
}

function byEngine(ratio: (engine: EngineName) => number): Ratios {
  return Object.fromEntries(NAMES.map((engine) => [engine, ratio(engine)])) as Ratios;
}
