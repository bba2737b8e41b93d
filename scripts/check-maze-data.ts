// Solves every Moving AI scenario in DATA_FOLDER/movingai with the maze ROM's A* and with examples/jump-point. It
// fails on any other length than the published one, on a wrong path, and if jump point search has lost its lead.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { formatCount, percent } from "../host/base/numbers.js";
import { packagePath } from "../host/files/package.js";
import { findMistake } from "../host/games/maze/check.js";
import { MazeFirmware } from "../host/games/maze/firmware.js";
import type { Maze } from "../host/games/maze/maze.js";
import { hasLength, type Problem, readScenarioFile } from "../host/games/maze/scenario-file.js";
import { findPath, type Solution } from "../host/games/maze/solution.js";
import { SolverRom } from "../host/games/solver.js";
import { findRom } from "../host/loader/find-rom.js";

const MOVES = "8-strict";
/** The largest share of A*'s cycles that jump point search may take. */
const MOST_SHARE: Record<string, number> = { "den312d.map.scen": 1 / 4 };

const folder = join(process.argv[2] ?? "", "movingai");
const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".scen")) : [];
if (files.length === 0) {
  console.error(`No .scen files in ${folder}. Usage: tsx scripts/check-maze-data.ts DATA_FOLDER`);
  process.exit(2);
}

const { rom: example } = await findRom(packagePath("examples", "jump-point"));
const jumpPoint = new SolverRom(example);
const firmware = new MazeFirmware((await findRom("maze")).rom, {
  costModel: jumpPoint.machine.options.costModel,
});

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

/** Checks one search on a file's problems, and returns its mean cycles. */
function check(name: string, problems: Problem[], solve: (maze: Maze) => Solution): number {
  let [cycles, ram, worstError, matching] = [0, 0, 0, 0];
  for (const { line, maze, expected } of problems) {
    const solution = solve(maze);
    cycles += solution.cycles;
    ram = Math.max(ram, solution.ramTouched);
    worstError = Math.max(worstError, Math.abs(solution.distance - expected));
    const mistake = findMistake(solution, maze, MOVES, firmware);
    if (mistake) fail(`${name}, line ${line}: ${mistake.sentence}`);
    else if (hasLength(solution, expected)) matching++;
    else fail(`${name}, line ${line}: ${solution.distance}, where the file has ${expected}`);
  }
  console.log(
    `${name}: ${formatCount(matching)} of ${formatCount(problems.length)} match, mean ${formatCount(cycles / problems.length)} cycles, ` +
      `at most ${formatCount(ram)} bytes of RAM, largest difference ${worstError.toFixed(6)}`,
  );
  return cycles / problems.length;
}

for (const name of files.sort()) {
  const { problems, refusals } = readScenarioFile(join(folder, name));
  for (const refusal of refusals) fail(refusal);
  const astar = check(`${name}, astar`, problems, (maze) => firmware.solve(maze, "astar", MOVES));
  const jumping = check(`${name}, jump-point`, problems, (maze) => findPath(jumpPoint, maze, MOVES));
  const share = `${name}: jump-point takes ${percent(jumping, astar)} of astar's cycles`;
  if (jumping / astar > (MOST_SHARE[name] ?? Number.POSITIVE_INFINITY)) fail(`${share}, which is too many`);
  else console.log(share);
}
