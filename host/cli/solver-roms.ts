// The `--rom` flag of the maze and puzzle commands, which names a solver of the user's own.
import { Option } from "commander";
import { withErrorPrefix } from "../base/errors.js";
import { displayName } from "../files/read.js";
import { checkJob, checkSolver, type Game, type Job, SolverRom } from "../games/solver.js";
import { type FoundRom, findRom } from "../loader/find-rom.js";
import { resolveOptions } from "../loader/run-options.js";
import type { MachineOptions } from "../machine/options.js";
import type { MachineFlags } from "./options.js";
import { serialConsole } from "./output.js";
import { warnAbout } from "./setup.js";

export function romOption(purpose: string): Option {
  return new Option("--rom <rom>", `${purpose} (a project's folder or a .wasm file)`);
}

/** Loads a solver for `game` that can do `job`. */
export async function findSolver(wanted: string, game: Game, job: Job): Promise<FoundRom> {
  const found = await findRom(wanted);
  withErrorPrefix(displayName(wanted), () => {
    checkSolver(found.rom, game);
    checkJob(found.rom, job);
  });
  warnAbout(found);
  return found;
}

export function machineOptions({
  clock,
  memory,
  stack,
  watchdog,
  costModel,
}: MachineFlags): Partial<MachineOptions> {
  return { clock, memory, stack, watchdog, costModel };
}

/** What the solver logs goes to standard error. */
export function startSolver(found: FoundRom, flags: MachineFlags, seed?: number): SolverRom {
  const options = resolveOptions(found, { ...machineOptions(flags), seed });
  return new SolverRom(found.rom, options, { onEvent: serialConsole() });
}
