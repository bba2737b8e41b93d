// Solves Korf's 100 boards in the firmware, and fails on a wrong length or a mean above the target.
// Usage: tsx scripts/check-puzzle-data.ts FOLDER, where FOLDER holds korf100.tsv (id, tiles, optimal).
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatCount } from "../host/base/numbers.js";
import { PuzzleFirmware } from "../host/games/puzzle/firmware.js";
import { parseBoard } from "../host/games/puzzle/read.js";
import { findRom } from "../host/loader/find-rom.js";

const BOARDS = 100;
/** A little above what is measured, so that a loss of speed shows. */
const MAX_MEAN_CYCLES = 39_000_000;

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("name the folder that holds korf100.tsv");
const rows = readFileSync(join(folder, "korf100.tsv"), "utf8").trim().split(/\r?\n/).slice(1);
const firmware = new PuzzleFirmware((await findRom("puzzle")).rom);
const problems = rows.length === BOARDS ? [] : [`expected ${BOARDS} boards, found ${rows.length}`];
let cycles = 0;

/** Whether sliding `moves` in turn is legal, and ends at the blank-first goal. */
function reachesGoal(start: number[], moves: number[]): boolean {
  const tiles = [...start];
  for (const tile of moves) {
    const [from, to] = [tiles.indexOf(tile), tiles.indexOf(0)];
    if (Math.abs((from >> 2) - (to >> 2)) + Math.abs((from & 3) - (to & 3)) !== 1) return false;
    [tiles[to], tiles[from]] = [tile, 0];
  }
  return tiles.every((tile, cell) => tile === cell);
}

for (const row of rows) {
  const [id, tiles, optimal] = row.split("\t");
  const board = parseBoard(tiles);
  firmware.check(board, "first");
  const { moves, cycles: spent } = await firmware.solve();
  cycles += spent;
  if (moves.length !== Number(optimal)) problems.push(`board ${id}: ${moves.length} moves, not ${optimal}`);
  if (!reachesGoal(board.tiles, moves)) problems.push(`board ${id}: the moves do not solve it`);
}

const mean = cycles / rows.length;
if (mean > MAX_MEAN_CYCLES) problems.push(`the mean is above ${formatCount(MAX_MEAN_CYCLES)} cycles`);
console.log(`Korf's 100: a mean of ${formatCount(mean)} cycles, ${problems.length} problems`);
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
