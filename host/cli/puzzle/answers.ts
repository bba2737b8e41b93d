// What `puzzle check` and `puzzle solve` print.
import { setImmediate } from "node:timers/promises";
import { InputError } from "../../base/errors.js";
import { counted, formatCount } from "../../base/numbers.js";
import { displayName } from "../../files/read.js";
import { writeWhole } from "../../files/write.js";
import type { Board, Goal } from "../../games/puzzle/board.js";
import { describeSolution, explainInversions, explainVerdict } from "../../games/puzzle/explain.js";
import type { Progress, PuzzleFirmware, Solvability } from "../../games/puzzle/firmware.js";
import { type Fault, withoutStack } from "../../machine/fault.js";
import { usageProbe } from "../../machine/probes/usage.js";
import type { MachineFlags } from "../options.js";
import { note, print, printError, printJson, progress, raiseStatus, STATUS } from "../output.js";
import type { BoardFlags } from "./input.js";
import { type OwnSolver, type Solved, solveWithOwn } from "./own-solver.js";

export interface AnswerFlags extends BoardFlags, MachineFlags {
  quick?: boolean;
  maxCycles?: number;
  json?: boolean;
  explain?: boolean;
  gif?: string;
  rom?: string;
}

type SearchEffort = Pick<Solved, "nodes" | "cycles">;

export function checkBoards(firmware: PuzzleFirmware, boards: Board[], flags: AnswerFlags): void {
  for (const board of boards) printAnswer(firmware, board, flags, firmware.check(board, flags.goal), null);
}

/** Ctrl-C ends the search in hand with a quick solution, and leaves the later boards. */
export async function solveBoards(
  firmware: PuzzleFirmware,
  boards: Board[],
  flags: AnswerFlags,
  own?: OwnSolver,
): Promise<void> {
  if (flags.gif !== undefined && boards.length > 1) {
    throw new InputError(`--gif shows one board, but there are ${formatCount(boards.length)}`);
  }
  let interrupted = false;
  process.once("SIGINT", () => {
    interrupted = true;
  });
  const costs: SearchEffort[] = [];
  for (let index = 0; index < boards.length && !interrupted; index++) {
    const which =
      boards.length > 1 ? `board ${formatCount(index + 1)} of ${formatCount(boards.length)}: ` : "";
    const goOn = async (reached: Progress) => {
      progress(() => `${which}at least ${reached.bound} moves; ${describeCost(firmware, reached)}`);
      // Signals arrive only between turns of the event loop.
      await setImmediate();
      return !interrupted;
    };
    const board = boards[index];
    const solve = (): Promise<Solved> =>
      own ? solveWithOwn(own, board, flags.goal, firmware) : firmware.solve({ ...flags, goOn });
    const verdict = firmware.check(board, flags.goal);
    const solution = verdict.solvable ? await solve() : null;
    printAnswer(firmware, board, flags, verdict, solution);
    const problem = solution?.own?.problem;
    if (problem) {
      printError(`${which}${own?.name} is wrong: ${problem}`);
      raiseStatus(STATUS.no);
    } else if (solution) costs.push({ nodes: solution.nodes, cycles: solution.cycles });
    if (flags.gif !== undefined)
      await writeGif(flags.gif, firmware, board, flags.goal, problem ? null : solution);
    await setImmediate();
  }
  if (!flags.json && costs.length > 0) printCosts(firmware, costs);
  if (interrupted) {
    note("interrupted");
    raiseStatus(STATUS.interrupted);
  }
}

async function writeGif(
  path: string,
  firmware: PuzzleFirmware,
  board: Board,
  goal: Goal,
  solution: Solved | null,
): Promise<void> {
  if (!solution) return note(`there is no solution to show, so ${displayName(path)} was not written`);
  const { animateSolution } = await import("../../games/puzzle/animate.js");
  writeWhole(path, animateSolution(firmware.rom, board, goal, solution.moves));
}

function printAnswer(
  firmware: PuzzleFirmware,
  board: Board,
  { goal, json, explain }: AnswerFlags,
  verdict: Solvability,
  solution: Solved | null,
): void {
  const reason = explainVerdict(verdict, board, goal);
  if (!verdict.solvable) raiseStatus(STATUS.no);
  const inversions = explain ? firmware.listInversions(board) : undefined;
  if (!json) {
    if (solution?.own?.problem)
      print(`${counted(solution.moves.length, "move")} (wrong): ${solution.moves.join(" ")}`);
    else print(solution ? describeSolution(solution) : reason);
    if (inversions) print(explainInversions(inversions).join("\n"));
    return;
  }
  const { machine } = firmware;
  const { ramTouched, stackPeak } = machine.probe(usageProbe).usage();
  printJson({
    solvable: verdict.solvable,
    optimal: solution?.optimal ?? false,
    length: solution?.moves.length ?? null,
    moves: solution?.moves ?? [],
    nodes: solution ? solution.nodes : 0,
    cycles: (solution ?? verdict).cycles,
    ramTouched,
    stackPeak,
    lowerBound: solution?.bound ?? null,
    reason,
    inversions,
    board: board.tiles,
    goal: typeof goal === "string" ? goal : goal.tiles,
    otherGoals: verdict.otherGoals,
    costModel: machine.options.costModel,
    ...solution?.own,
  });
}

export function printFaultJson(fault: Fault): void {
  const unknown = { nodes: null, cycles: null, ramTouched: null, stackPeak: null };
  printJson({
    solvable: null,
    optimal: false,
    length: null,
    moves: [],
    ...unknown,
    fault: withoutStack(fault),
  });
}

function describeCost({ machine }: PuzzleFirmware, { nodes, cycles }: SearchEffort): string {
  const seconds = cycles / (machine.options.clock * 1e6);
  const time = seconds < 0.1 ? `${(seconds * 1000).toFixed(1)} ms` : `${seconds.toFixed(2)} s`;
  return `${nodes === null ? "" : `${counted(nodes, "node")}, `}${counted(cycles, "cycle")} (${time} on the handset)`;
}

function printCosts(firmware: PuzzleFirmware, costs: SearchEffort[]): void {
  if (costs.length === 1) {
    print(describeCost(firmware, costs[0]));
    return;
  }
  const mean = (field: keyof SearchEffort) =>
    costs.reduce((sum, cost) => sum + (cost[field] ?? 0), 0) / costs.length;
  const typical = describeCost(firmware, {
    nodes: costs[0].nodes === null ? null : mean("nodes"),
    cycles: mean("cycles"),
  });
  const worst = costs.reduce((a, b) => (b.cycles > a.cycles ? b : a));
  print(`Mean of ${formatCount(costs.length)}: ${typical}`);
  print(`Worst: ${describeCost(firmware, worst)}`);
}
