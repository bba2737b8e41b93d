import { formatCount } from "../../base/numbers.js";
import { printable } from "../../base/printable.js";
import { hasLength, type ScenarioFile } from "../../games/maze/scenario-file.js";
import { note, print, printError, printJson, progress, raiseStatus, STATUS } from "../output.js";
import type { SolveFlags } from "./flags.js";
import { complaintAbout, type Search } from "./searches.js";

export function solveScenarios(
  search: Search,
  { problems, refusals }: ScenarioFile,
  { moves = "8-strict", json }: SolveFlags,
): void {
  for (const refusal of refusals) printError(refusal);
  if (refusals.length > 0) raiseStatus(STATUS.badInput);
  const total = formatCount(problems.length + refusals.length);
  let [solved, matching, cycles] = [0, 0, 0];
  for (const { line, maze, expected } of problems) {
    const result = namingLine(line, () => search.solve(maze, moves));
    const { found, distance, outOfMemory } = result;
    const complaint = complaintAbout(result);
    const matches = !complaint && hasLength(result, expected);
    if (json)
      printJson({ ...result, line, expected, matches, from: maze.start, to: maze.exit, warnings: [] });
    if (complaint) printError(`line ${line}: ${complaint}`);
    else if (!matches && !json) {
      print(
        `line ${line}: ${found ? `length ${distance.toFixed(4)}` : "no path"}, where the file has ${expected}`,
      );
    }
    if (!matches) raiseStatus(outOfMemory ? STATUS.fault : STATUS.no);
    solved++;
    matching += Number(matches);
    cycles += result.cycles;
    progress(() => `solved ${formatCount(solved)} of ${total} scenarios`);
  }
  const summary = `${formatCount(matching)} of ${total} scenarios match (${printable(search.name)}, moves ${moves}), at a mean of ${formatCount(cycles / Math.max(1, solved))} cycles`;
  if (json) note(summary);
  else print(summary);
}

/** A fault ends the run, and does not itself say in which scenario. */
function namingLine<T>(line: number, solve: () => T): T {
  try {
    return solve();
  } catch (error) {
    note(`stopped at the scenario on line ${line}`);
    throw error;
  }
}
