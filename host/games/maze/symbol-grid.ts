// A maze is read in two steps. The first finds a grid of symbols in the file, and the second says what they mean.
import type { InputError } from "../../base/errors.js";
import type { Cell, Doubt, MazeFile, Meaning } from "./maze.js";

/** The symbol of a cell that a short row lacks, or that a spreadsheet leaves empty. */
export const EMPTY = "";

/** A grid with more symbols than this is not a maze. */
export const MOST_SYMBOLS = 12;

export interface SymbolGrid {
  /** A Moving AI map and a picture have meanings of their own for their symbols. */
  kind: "text" | "map" | "picture";
  width: number;
  height: number;
  /** Row by row. */
  symbols: string[];
  notes: string[];
  doubts: Doubt[];
  /** Numbers that the file has beside the grid and its size. They often give the ends. */
  numbers: number[];
  /** If the rows differ in length, the error that says where. The short ones are then filled with `EMPTY`. */
  ragged?: InputError;
  /** Makes an error that points at the symbol with this index. */
  errorAt(index: number, problem: string): InputError;
}

export type Legend = Map<string, Meaning>;

export function symbolsFor(legend: Legend, meaning: Meaning): string[] {
  return [...legend.keys()].filter((symbol) => legend.get(symbol) === meaning);
}

/** If several cells are marked as one end, the first of them is taken. */
export function applyLegend(
  { width, height, symbols }: Pick<SymbolGrid, "width" | "height" | "symbols">,
  legend: Legend,
): MazeFile {
  const meanings = symbols.map((symbol) => legend.get(symbol));
  const maze: MazeFile = { width, height, walls: Uint8Array.from(meanings, (one) => Number(one === "wall")) };
  for (const end of ["start", "exit"] as const) {
    if (meanings.includes(end)) maze[end] = cellAt(meanings.indexOf(end), width);
  }
  return maze;
}

export function cellAt(index: number, width: number): Cell {
  return [Math.floor(index / width), index % width];
}
