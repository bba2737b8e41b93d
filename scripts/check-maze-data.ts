// Solves every Moving AI scenario in DATA_FOLDER/movingai on the maze ROM, and fails on any other length.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { formatCount } from "../host/base/numbers.js";
import { MazeFirmware } from "../host/games/maze/firmware.js";
import { hasLength, readScenarioFile } from "../host/games/maze/scenario-file.js";
import { findRom } from "../host/loader/find-rom.js";

const folder = join(process.argv[2] ?? "", "movingai");
const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".scen")) : [];
if (files.length === 0) {
  console.error(`No .scen files in ${folder}. Usage: tsx scripts/check-maze-data.ts DATA_FOLDER`);
  process.exit(2);
}

const firmware = new MazeFirmware((await findRom("maze")).rom);
let [total, wrong] = [0, 0];
for (const name of files.sort()) {
  const { problems, refusals } = readScenarioFile(join(folder, name));
  for (const refusal of refusals) console.error(refusal);
  wrong += refusals.length;
  let [cycles, worstError] = [0, 0];
  for (const { line, maze, expected } of problems) {
    const result = firmware.solve(maze, "astar", "8-strict");
    cycles += result.cycles;
    worstError = Math.max(worstError, Math.abs(result.distance - expected));
    if (hasLength(result, expected)) continue;
    wrong++;
    console.error(`${name}, line ${line}: ${result.distance}, where the file has ${expected}`);
  }
  total += problems.length + refusals.length;
  console.log(
    `${name}: ${formatCount(problems.length)} scenarios, mean ${formatCount(cycles / problems.length)} cycles, ` +
      `largest difference ${worstError.toFixed(6)}`,
  );
}
console.log(`${formatCount(total - wrong)} of ${formatCount(total)} Moving AI scenarios match`);
process.exitCode = wrong === 0 ? 0 : 1;
