import type { LegendFlags, Maze, Reading } from "../../games/maze/maze.js";
import { readMazeFile } from "../../games/maze/read.js";
import { note, warn } from "../output.js";
import type { RouteFlags } from "./flags.js";

export function symbolsOf({ wall, floor, start, exit }: RouteFlags): LegendFlags {
  return Object.fromEntries(Object.entries({ wall, floor, start, exit }).filter(([, chars]) => chars));
}

export function readAsFlagged(file: string, flags: RouteFlags): Reading<Maze> {
  return readMazeFile(file, symbolsOf(flags), flags.from, flags.to);
}

/** Says what was understood, and what is in doubt. */
export function describeReading({ notes, warnings }: Reading): void {
  note(`read ${notes.join("; ")}`);
  for (const warning of warnings) warn(warning);
}
