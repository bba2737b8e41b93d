// A file that may be a maze, with our best guess at what it means, for the user to correct in the window.
import { tally } from "../../base/maps.js";
import type { Picture } from "../../base/picture.js";
import { describeNumbers, hasOuterWall, statedEnds } from "./ends.js";
import { PICTURE_LEGEND, pictureGrid } from "./formats/picture.js";
import { textGrid } from "./formats/text.js";
import { guessLegend } from "./guess.js";
import { INVERTED, looksInverted } from "./interpret.js";
import { legendOf } from "./legend.js";
import type { Cell, Meaning } from "./maze.js";
import { applyLegend, EMPTY, MOST_SYMBOLS, type SymbolGrid, symbolsFor } from "./symbol-grid.js";

/** Plain data, so that it can be sent to a page. */
export interface MazeDraft extends Pick<SymbolGrid, "kind" | "width" | "height" | "symbols"> {
  legend: [symbol: string, meaning: Meaning][];
  /** The start, and perhaps the exit, if the file seems to give them as numbers. */
  ends: Cell[];
  /** What is in doubt, apart from the ends, whose doubts depend on the legend. */
  problems: string[];
}

/** `file` is text or a picture. Returns null, or throws an `InputError`, if it holds nothing like a maze. */
export function draftOf(file: Uint8Array | Picture): MazeDraft | null {
  const grid = file instanceof Uint8Array ? textGrid(file, {}) : pictureGrid(file);
  return looksLikeMaze(grid) ? draftOfGrid(grid) : null;
}

/** A maze repeats a few symbols, as prose and a puzzle's board do not. */
function looksLikeMaze(grid: SymbolGrid): boolean {
  const counts = tally(grid.symbols);
  // A small drawing of anything can be read as cells, but is then likely to have whole areas of green or red.
  const isColourful = ["green", "red"].some((colour) => (counts.get(colour) ?? 0) > 1);
  if (grid.kind === "picture" && isColourful && !hasOuterWall(applyLegend(grid, PICTURE_LEGEND)))
    return false;
  return grid.height > 1 && counts.size > 1 && counts.size <= Math.min(MOST_SYMBOLS, grid.symbols.length / 2);
}

function draftOfGrid(grid: SymbolGrid): MazeDraft {
  const { kind, width, height, symbols, numbers } = grid;
  const problems = grid.doubts.map(({ problem }) => problem);
  if (grid.ragged) problems.push("the rows differ in length, so the short ones were filled with empty cells");

  let legend = kind === "picture" ? PICTURE_LEGEND : legendOf(grid, {});
  if (symbols.some((symbol) => !legend.has(symbol) && symbol !== EMPTY)) {
    legend = guessLegend(grid, new Map()).legend;
    problems.push("the symbols follow no common convention, so their meanings are guesses");
  }
  // What a short row lacks lies outside the maze, unless empty cells are its only floor.
  if (symbols.includes(EMPTY)) {
    legend.set(EMPTY, symbolsFor(legend, "floor").some((symbol) => symbol !== EMPTY) ? "wall" : "floor");
  }
  for (const end of ["start", "exit"]) {
    const marked = symbols.filter((symbol) => legend.get(symbol) === end).length;
    if (marked > 1) problems.push(`${marked} cells are marked as the ${end}, and the first was taken`);
  }
  const maze = applyLegend(grid, legend);
  if (looksInverted(maze, legend)) problems.push(INVERTED);
  const stated = maze.walls.includes(0) ? statedEnds(maze, numbers) : null;
  if (stated) problems.push(describeNumbers(numbers));
  return { kind, width, height, symbols, legend: [...legend], ends: stated?.[0] ?? [], problems };
}
