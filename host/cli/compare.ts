// What `maze compare` and `puzzle compare` share: setting up the contestants, and printing their trials.
import { printable } from "../base/printable.js";
import type { Contestant, Round, Route, Trial } from "../games/contest.js";
import { SolverRom } from "../games/solver.js";
import type { FoundRom } from "../loader/find-rom.js";
import { type Length, roundTable, summaryTable } from "../report/compare/tables.js";
import { print, printJson, raiseStatus, STATUS, standardOutput } from "./output.js";
import { type CompareFlags, machineOptions, startSolver } from "./solver-roms.js";
import { paint, printTable } from "./table.js";

/** With more inputs than this, the terminal gets only the problems and the summary. */
const MOST_TABLES = 12;

/** `entries` maps a name to the export that it stands for. They take turns on one machine. */
export function bundledContestants(
  found: FoundRom,
  loader: string,
  entries: Record<string, string>,
  flags: CompareFlags,
): Contestant[] {
  const solver = new SolverRom(found.rom, machineOptions(flags), { loader });
  return Object.entries(entries).map(([name, entry]) => ({ name, found, solver, entry }));
}

/** Each is counted by the cost model of the `bundled` ones, whatever its own, so that their cycles can be compared. */
export function ownContestants(roms: FoundRom[], bundled: Contestant[], flags: CompareFlags): Contestant[] {
  const { costModel } = bundled[0].solver.machine.options;
  const names = [...bundled, ...roms].map(({ name }) => name);
  return roms.map((found, nth) => {
    const isShared = names.indexOf(found.name) !== names.lastIndexOf(found.name);
    const name = isShared ? `${found.name} (${flags.rom?.[nth]})` : found.name;
    return { name, found, solver: startSolver(found, { ...flags, costModel }), entry: "solve" };
  });
}

/** Prints each round as it ends, and a summary after the last. */
export class RoundPrinter<R extends Round<Route>> {
  readonly rounds: R[] = [];

  /** `extras` gives the JSON fields that only one game has. */
  constructor(
    private readonly count: number,
    private readonly lengths: Length<R>[],
    private readonly flags: CompareFlags,
    private readonly extras: (trial: R["trials"][number], round: R) => object,
  ) {}

  add(round: R): void {
    this.rounds.push(round);
    if (this.flags.json) {
      for (const trial of round.trials) {
        printTrialJson(trial, trial.work?.steps ?? null, {
          fewestSteps: round.fewest,
          ...this.extras(trial, round),
        });
      }
    } else if (this.count <= MOST_TABLES) {
      printHeading(round.input);
      printTable(roundTable(round, this.lengths));
    }
    reportProblems(round.trials, this.flags);
    if (this.flags.json || this.count === 1 || this.rounds.length < this.count) return;
    printHeading("In all");
    printTable(summaryTable(this.rounds, this.lengths));
  }
}

export function printUnits([{ solver }]: Contestant[], { json }: CompareFlags): void {
  if (!json)
    print(`Cycles are by the cost model ${solver.machine.options.costModel}; RAM and stack are in bytes.\n`);
}

export function printHeading(text: string): void {
  print(standardOutput.paint("bold", printable(text)));
}

/** The costs of a run that gave no answer are null, since they say only how far it got. */
export function printTrialJson(trial: Trial<unknown>, steps: number | null, extras: object): void {
  const { solver, input, mistake, work, ramReserved } = trial;
  printJson({
    solver,
    input,
    correct: !mistake,
    problem: mistake?.sentence ?? null,
    steps,
    cycles: work ? trial.cycles : null,
    ramTouched: work ? trial.ramTouched : null,
    ramReserved,
    stackPeak: work ? trial.stackPeak : null,
    ...extras,
  });
}

/** Raises the status for any that is not right, and says why unless the JSON has. */
export function reportProblems(trials: Trial<unknown>[], { json }: CompareFlags): void {
  const wrong = trials.filter(({ mistake }) => mistake);
  if (wrong.length > 0) raiseStatus(STATUS.no);
  if (json || wrong.length === 0) return;
  for (const { solver, input, mistake } of wrong) {
    print(`  ${paint("bad", printable(`${solver} on ${input}:`))} ${printable(mistake?.sentence ?? "")}`);
  }
  print();
}
