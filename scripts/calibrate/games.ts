// Whole games: every scenario of the bundled projects, metered and as ARM code.
import type { ArmSummary } from "../../host/arm/results.js";
import { ArmRun } from "../../host/arm/run.js";
import { formatCount } from "../../host/base/numbers.js";
import { manifestOf, setUpRun } from "../../host/cli/setup.js";
import { formatTable } from "../../host/cli/table.js";
import { packagePath } from "../../host/files/package.js";
import { type FoundRom, findRom } from "../../host/loader/find-rom.js";
import { Machine } from "../../host/machine/machine.js";
import { playScript } from "../../host/machine/script.js";
import { NEWEST_COST_MODEL } from "../../host/rom/cost/index.js";

const PROJECTS = [
  "maze",
  "puzzle",
  ...["snake", "platformer", "snowfall"].map((name) => packagePath("examples", name)),
];

const COLUMNS: [string, keyof Omit<ArmSummary, "call">][] = [
  ["ARM cycles", "cycles"],
  ["core cycles", "coreCycles"],
  ["data misses", "dataMisses"],
  ["code misses", "instructionMisses"],
  ["write stalls", "writeStallCycles"],
];

export async function runScenario(
  found: FoundRom,
  scenario: string,
  costModel: string,
): Promise<{ machine: Machine; arm: ArmRun }> {
  const { options, script, frames } = await setUpRun(found, { scenario, costModel });
  const arm = new ArmRun(found.rom);
  const machine = new Machine(found.rom, options, { observer: arm });
  playScript(machine, script, frames);
  if (machine.fault) throw new Error(`${found.name} faulted in ${scenario}: ${machine.fault.message}`);
  return { machine, arm };
}

async function compare(found: FoundRom, scenario: string, costModel: string): Promise<string[]> {
  const { machine, arm } = await runScenario(found, scenario, costModel);
  const name = `${found.rom.id}: ${scenario}`;
  for (const access of arm.unaligned) console.error(`${name} makes unaligned accesses in ${access.function}`);
  const { summary } = arm;
  const error = (100 * (machine.totalCycles - summary.cycles)) / summary.cycles;
  return [
    name,
    formatCount(machine.totalCycles),
    `${error > 0 ? "+" : ""}${error.toFixed(1)}%`,
    ...COLUMNS.map(([, field]) => formatCount(summary[field])),
  ];
}

/** For one model, by default the newest: a game that reads `cycles()` does different work under each. */
export async function formatGames(costModel: string = NEWEST_COST_MODEL): Promise<string> {
  const rows = [["", costModel, "error", ...COLUMNS.map(([title]) => title)]];
  for (const project of PROJECTS) {
    const found = await findRom(project);
    for (const { name } of (await manifestOf(found))?.scenarios ?? []) {
      rows.push(await compare(found, name, costModel));
    }
  }
  return formatTable(rows, "lrrrrrrr").join("\n");
}
