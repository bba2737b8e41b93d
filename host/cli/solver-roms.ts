// The `--rom` flag of the maze and puzzle commands, which names a solver of the user's own.
import { type Command, Option } from "commander";
import { withErrorPrefix } from "../base/errors.js";
import { displayName } from "../files/read.js";
import { checkJob, checkSolver, type Game, type Job, offersJob, SolverRom } from "../games/solver.js";
import { type FoundRom, findRom } from "../loader/find-rom.js";
import { resolveOptions } from "../loader/run-options.js";
import type { MachineOptions } from "../machine/options.js";
import { outputOption } from "./file-guard.js";
import { addMachineOptions, type MachineFlags } from "./options.js";
import { serialConsole } from "./output.js";
import { warnAbout } from "./setup.js";

export interface CompareFlags extends MachineFlags {
  rom?: string[];
  json?: boolean;
  report?: string;
}

export function romOption(purpose: string): Option {
  return new Option("--rom <rom>", `${purpose} (a project's folder or a .wasm file)`);
}

export function addCompareOptions(command: Command): Command {
  const another = (rom: string, others: string[] = []) => (others.includes(rom) ? others : [...others, rom]);
  command
    .addOption(romOption("a solver of your own; give it once for each").argParser(another))
    .option("--json", "print a JSON object for each solver and input")
    .addOption(outputOption("--report <file.html>", "write the charts, tables and answers as one page"));
  return addMachineOptions(command);
}

/** Loads a solver for `game` that can do at least one of `jobs`. */
export async function findSolver(wanted: string, game: Game, ...jobs: Job[]): Promise<FoundRom> {
  const found = await findRom(wanted);
  withErrorPrefix(displayName(wanted), () => {
    checkSolver(found.rom, game);
    const offered = jobs.filter((job) => offersJob(found.rom, job));
    for (const job of offered.length > 0 ? offered : jobs) checkJob(found.rom, job);
  });
  warnAbout(found);
  return found;
}

/** Loads all that `--rom` names, one after another, so that the first bad one is the one reported. */
export async function findSolvers(
  { rom = [] }: CompareFlags,
  game: Game,
  ...jobs: Job[]
): Promise<FoundRom[]> {
  const found: FoundRom[] = [];
  for (const wanted of rom) found.push(await findSolver(wanted, game, ...jobs));
  return found;
}

export function machineOptions(flags: MachineFlags): Partial<MachineOptions> {
  const { clock, memory, stack, watchdog, costModel } = flags;
  return { clock, memory, stack, watchdog, costModel };
}

/** What the solver logs goes to standard error. */
export function startSolver(found: FoundRom, flags: MachineFlags, seed?: number): SolverRom {
  const options = resolveOptions(found, { ...machineOptions(flags), seed });
  return new SolverRom(found.rom, options, { onEvent: serialConsole() });
}
