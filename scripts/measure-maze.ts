// Prints the tables of assembly/maze/README.md. Every figure is the handset's, so it is the same on any computer.
// Usage: tsx scripts/measure-maze.ts [ROM]. The last table needs arm-none-eabi-gcc.

import { ArmRun } from "../host/arm/run.js";
import { formatCount, KIB } from "../host/base/numbers.js";
import { callExport } from "../host/games/call-export.js";
import { encodeCard } from "../host/games/maze/card-format.js";
import { withEnds } from "../host/games/maze/ends.js";
import { type BundledSolution, MazeFirmware } from "../host/games/maze/firmware.js";
import {
  GENERATORS,
  type Generator,
  type Maze,
  SEARCHES,
  type SearchAlgorithm,
} from "../host/games/maze/maze.js";
import { findRom } from "../host/loader/find-rom.js";
import { Machine } from "../host/machine/machine.js";

const SEEDS = Array.from({ length: 20 }, (_, i) => i + 1);
const SIDES = [25, 51, 101, 151, 201, 255];

const { rom } = await findRom(process.argv[2] ?? "maze");
const firmware = new MazeFirmware(rom);

function mazes(generator: Generator, side: number, braid: number): Maze[] {
  return SEEDS.map((seed) => firmware.generate({ width: side, height: side, generator, braid, seed }));
}

function mean<T>(items: T[], measure: (item: T) => number): number {
  return items.reduce((sum, item) => sum + measure(item), 0) / items.length;
}

function solveAll(batch: Maze[], search: SearchAlgorithm): (field: keyof BundledSolution) => number {
  const solutions = batch.map((maze) => firmware.solve(maze, search, "8"));
  return (field) => mean(solutions, (solution) => Number(solution[field]));
}

function printTable(headings: string[], rows: (string | number)[][]): void {
  const rule = rows[0].map((cell) => (/^[\d.]+$/.test(String(cell)) ? "--:" : "---"));
  for (const row of [headings, rule, ...rows]) {
    console.log(
      `| ${row.map((cell) => (typeof cell === "number" ? formatCount(cell) : cell)).join(" | ")} |`,
    );
  }
  console.log();
}

/** Open ground with one wall down the middle, which a path from corner to corner must go round. */
function yard(side: number): Maze {
  const walls = Uint8Array.from({ length: side * side }, (_, i) =>
    Number(i % side === side >> 1 && i > 8 * side),
  );
  return withEnds({ width: side, height: side, walls });
}

function deadEndPercent({ width, walls }: Maze): number {
  const isDeadEnd = (i: number) =>
    !walls[i] && walls[i - 1] + walls[i + 1] + walls[i - width] + walls[i + width] === 3;
  return (100 * [...walls.keys()].filter(isDeadEnd).length) / (width >> 1) ** 2;
}

console.log(
  `Cost model ${rom.costModel}; moves 8; generated mazes are means over seeds 1 to ${SEEDS.length}.\n`,
);

const wilsons = mazes("wilson", 255, 0);
const compared: [string, Maze[]][] = [
  ["Textbook, 10x8", [firmware.textbook()]],
  ["Wilson, 255x255", wilsons],
  ["The same, braid 50", mazes("wilson", 255, 50)],
  ["Yard with one wall, 256x256", [yard(256)]],
];
printTable(
  ["Maze", "Search", "Steps", "Distance", "Cells visited", "Cycles", "Cycles a cell", "RAM touched, KiB"],
  compared.flatMap(([name, batch]) =>
    SEARCHES.map((search, i) => {
      const of = solveAll(batch, search);
      const costs = [
        of("visited"),
        of("cycles"),
        of("cycles") / of("visited"),
        (of("ramTouched") / KIB).toFixed(1),
      ];
      return [i === 0 ? name : "", `\`${search}\``, of("steps"), of("distance").toFixed(1), ...costs];
    }),
  ),
);

printTable(
  ["Size", "Cells", ...SEARCHES.flatMap((search) => [`\`${search}\` cycles`, "per cell"])],
  SIDES.map((side) => {
    const batch = mazes("wilson", side, 0);
    const cycles = SEARCHES.map((search) => solveAll(batch, search)("cycles"));
    return [`${side}x${side}`, side * side, ...cycles.flatMap((total) => [total, total / (side * side)])];
  }),
);

printTable(
  ["Generator", "Dead ends, % of rooms", "Steps from corner to corner"],
  GENERATORS.map((generator) => {
    const batch = mazes(generator, 101, 0);
    return [`\`${generator}\``, mean(batch, deadEndPercent), solveAll(batch, "bfs")("steps")];
  }),
);

/** The search alone, as in `solve`. An ARM run cannot follow a reset, so each has a machine of its own. */
function armCycles(maze: Maze, search: SearchAlgorithm): number {
  const arm = new ArmRun(rom);
  const machine = new Machine(rom, {}, { observer: arm });
  machine.insertCard(encodeCard(maze, "8"));
  callExport(machine, "useCard", []);
  const before = arm.summary.cycles;
  callExport(machine, "searchBegin", [SEARCHES.indexOf(search)]);
  while (callExport(machine, "searchSlice", []) === 0);
  return arm.summary.cycles - before;
}

printTable(
  ["Cycles a visited cell", "Meter", "ARM core"],
  SEARCHES.map((search) => {
    const of = solveAll(wilsons, search);
    const [visited, metered] = [of("visited"), of("cycles")];
    return [`\`${search}\``, metered / visited, mean(wilsons, (maze) => armCycles(maze, search)) / visited];
  }),
);
