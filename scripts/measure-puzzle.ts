// Prints the tables of assembly/puzzle/README.md. Usage: tsx scripts/measure-puzzle.ts [FOLDER that holds korf100.tsv]
// With a folder, it needs arm-none-eabi-gcc.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ArmRun } from "../host/arm/run.js";
import { formatCount } from "../host/base/numbers.js";
import type { Board, Goal } from "../host/games/puzzle/board.js";
import { PuzzleFirmware, type PuzzleSolution, type Shuffle } from "../host/games/puzzle/firmware.js";
import { parseBoards } from "../host/games/puzzle/read.js";
import { findRom } from "../host/loader/find-rom.js";
import { usageProbe } from "../host/machine/probes/usage.js";

const SEED = 2003;
const { rom } = await findRom("puzzle");
const firmware = new PuzzleFirmware(rom);
const measuring = new PuzzleFirmware(rom, { measure: true });

function deal(count: number, how: Partial<Shuffle>): Board[] {
  const boards = firmware.shuffles(SEED, {
    method: "uniform",
    width: 4,
    height: 4,
    goal: "last",
    moves: 0,
    ...how,
  });
  return Array.from({ length: count }, () => boards.next().value);
}

async function solveAll(
  on: PuzzleFirmware,
  boards: Board[],
  goal: Goal,
  quick = false,
): Promise<PuzzleSolution[]> {
  const solutions = [];
  for (const board of boards) {
    on.check(board, goal);
    solutions.push(await on.solve({ quick }));
  }
  return solutions;
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const printRow = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);

function printHeading(...names: string[]): void {
  console.log();
  printRow(...names);
  printRow(...names.map((_, column) => (column === 0 ? "---" : "--:")));
}

async function printShuffle(name: string, how: Partial<Shuffle>): Promise<void> {
  const boards = deal(10_000, how);
  const distances = boards.map((board) => firmware.distance(board, "last"));
  const lengths = (await solveAll(firmware, boards.slice(0, 200), "last")).map(({ moves }) => moves.length);
  printRow(name, mean(distances).toFixed(1), mean(lengths).toFixed(1));
}

async function printSolver(name: string, boards: Board[], goal: Goal, quick = false): Promise<void> {
  const solutions = await solveAll(firmware, boards, goal, quick);
  const cycles = solutions.map((solution) => solution.cycles);
  const worst = Math.max(...cycles);
  await solveAll(measuring, [boards[cycles.indexOf(worst)]], goal, quick);
  const { ramTouched, stackPeak } = measuring.machine.probe(usageProbe).usage();
  const median = cycles.toSorted((a, b) => a - b)[cycles.length >> 1];
  const counts = [
    mean(solutions.map(({ nodes }) => nodes)),
    mean(cycles),
    median,
    worst,
    ramTouched,
    stackPeak,
  ];
  const optimal = solutions.filter((solution) => solution.optimal).length;
  const length = mean(solutions.map(({ moves }) => moves.length)).toFixed(1);
  printRow(name, formatCount(boards.length), formatCount(optimal), length, ...counts.map(formatCount));
}

/** Sets the meter beside the ARM core. Both count everything here, the reading of each board included. */
async function printArm(boards: Board[]): Promise<void> {
  const arm = new ArmRun(rom);
  const followed = new PuzzleFirmware(rom, { observer: arm });
  await solveAll(followed, boards, "first");
  const { totalCycles, cache } = followed.machine;
  const each = (cycles: number) => formatCount(cycles / boards.length);
  printHeading("Korf's 100, mean cycles", "Meter", "ARM core");
  printRow("With waits for memory", each(totalCycles), each(arm.summary.cycles));
  printRow("Without", each(totalCycles - (cache?.stallCycles ?? 0)), each(arm.summary.coreCycles));
}

printHeading("4x4 shuffle", "Manhattan distance", "Shortest solution");
for (const moves of [40, 200, 1000])
  await printShuffle(`\`walk\`, ${formatCount(moves)} moves`, { method: "walk", moves });
await printShuffle("`uniform`", {});

printHeading(
  "Boards",
  "Count",
  "Optimal",
  "Moves",
  "Nodes",
  "Mean cycles",
  "Median",
  "Worst",
  "RAM",
  "Stack",
);
const [folder] = process.argv.slice(2);
const korf = folder ? parseBoards(readFileSync(join(folder, "korf100.tsv"), "utf8")) : null;
if (korf) await printSolver("Korf's 100", korf, "first");
await printSolver("4x4", deal(1000, {}), "last");
await printSolver("3x3", deal(1000, { width: 3, height: 3 }), "last");
await printSolver("3x3, spiral", deal(1000, { width: 3, height: 3, goal: "spiral" }), "spiral");
await printSolver("4x4, spiral", deal(200, { goal: "spiral" }), "spiral");
await printSolver("4x3", deal(200, { height: 3 }), "last");
await printSolver("5x5, walk of 60", deal(200, { width: 5, height: 5, method: "walk", moves: 60 }), "last");
for (const side of [5, 6])
  await printSolver(`${side}x${side}`, deal(200, { width: side, height: side }), "last");
for (const side of [4, 5, 6]) {
  await printSolver(`${side}x${side}, quick`, deal(1000, { width: side, height: side }), "last", true);
}

if (korf) await printArm(korf);

const { ramReserved, bytes, flash } = rom;
console.log(
  `\nCost model ${firmware.machine.options.costModel}; RAM reserved ${formatCount(ramReserved ?? 0)} bytes;`,
);
console.log(`ROM ${formatCount(bytes.length)} bytes, ${formatCount(flash.length)} of them flash.`);
