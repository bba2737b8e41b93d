// Makes a maze of a grid of symbols, and says what was understood and what is in doubt.
import { InputError } from "../../base/errors.js";
import { quote } from "../../base/printable.js";
import { chooseEnds, hasOuterWall } from "./ends.js";
import {
  type Doubt,
  formatDoubt,
  type LegendFlags,
  type MazeFile,
  type Meaning,
  type Reading,
} from "./maze.js";
import { applyLegend, type Legend, type SymbolGrid, symbolsFor } from "./symbol-grid.js";

/** `legend` has a meaning for every symbol. `flags` are those that went into it. */
export function interpret(grid: SymbolGrid, legend: Legend, flags: LegendFlags = {}): Reading {
  const doubts = [...grid.doubts];
  for (const end of ["start", "exit"] as const) {
    const [, second] = grid.symbols.flatMap((symbol, index) => (legend.get(symbol) === end ? index : []));
    if (second === undefined) continue;
    // A micromouse's goal is a block of cells.
    if (end === "exit" && legend.get("|") === "wall") doubts.push(SEVERAL_EXITS);
    else throw grid.errorAt(second, `a second ${end}; a maze has only one`);
  }
  for (const [meaning, chars] of Object.entries(flags) as [Meaning, string][]) {
    if (symbolsFor(legend, meaning).length > 0) continue;
    const problem = `no cell is ${quote(chars)}, which --${meaning} names`;
    if (meaning === "start" || meaning === "exit") throw new InputError(problem);
    doubts.push({ problem });
  }
  const notes = [grid.kind === "picture" ? [] : describeLegend(legend), grid.notes].flat();
  return { maze: applyLegend(grid, legend), notes, warnings: doubts.map(formatDoubt), numbers: grid.numbers };
}

const SEVERAL_EXITS: Doubt = {
  problem: "several cells are marked as the exit, and the first was taken",
  remedy: "--to chooses another",
};

export const INVERTED = "1 was read as wall, but the edges suggest that it is floor";

/** Where 1 is floor, a matrix tends to have it in its first and last corners, or to have an outer wall of 0. */
export function looksInverted(maze: MazeFile, legend: Legend): boolean {
  if (legend.get("1") !== "wall") return false;
  const { width, height, walls } = maze;
  if (walls[0] && walls.at(-1)) return !hasOuterWall(maze);
  const inverse = { width, height, walls: walls.map((wall) => 1 - wall) };
  if (!hasOuterWall(inverse) || walls.filter(Boolean).length * 4 <= walls.length) return false;
  // An open field has a border of 0 too. Its gaps, unlike the doors of an outer wall, do not show the ends.
  return Boolean(maze.start && maze.exit) || chooseEnds(inverse).doubts.length === 0;
}

function describeLegend(legend: Legend): string {
  const parts = [...new Set(legend.values())].map(
    (meaning) => `${meaning} ${symbolsFor(legend, meaning).map(quote).join(" ")}`,
  );
  return parts.sort().reverse().join(", ");
}
