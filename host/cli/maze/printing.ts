// What `maze solve` prints for people to read.
import { formatCount } from "../../base/numbers.js";
import { type Feature, SYMBOLS } from "../../games/maze/draw.js";
import type { TraceEvent } from "../../games/maze/trace.js";
import { note, print, standardOutput } from "../output.js";
import type { Colour } from "../stream.js";
import { formatTable } from "../table.js";
import type { SearchResult } from "./searches.js";

/** How much of the stack or frontier a line of a trace shows. */
const CELLS_SHOWN = 8;

const COLOURS: Partial<Record<Feature, Colour>> = {
  floor: "dim",
  frontier: "dim",
  explored: "cyan",
  path: "yellow",
  start: "green",
  exit: "red",
};

export function printDrawing(features: Feature[][]): void {
  const { columns } = standardOutput;
  if (features[0].length > columns) {
    note("the maze is wider than the terminal; --png draws it");
    return;
  }
  // Two characters make a cell about square.
  const isRoomy = 2 * features[0].length <= columns;
  const cellOf = (feature: Feature) => {
    const text = SYMBOLS[feature] + (isRoomy ? (feature === "wall" ? SYMBOLS.wall : " ") : "");
    const colour = COLOURS[feature];
    return colour ? standardOutput.paint(colour, text) : text;
  };
  print(`\n${features.map((row) => row.map(cellOf).join("")).join("\n")}\n`);
}

export function summaryOf({ found, steps, distance, visited, cycles, ramTouched }: SearchResult): string {
  const path = found ? `steps ${formatCount(steps)}, distance ${distance.toFixed(4)}, ` : "";
  const cells = visited === null ? "" : `cells visited ${formatCount(visited)}, `;
  return `${path}${cells}cycles ${formatCount(cycles)}, RAM touched ${formatCount(ramTouched)} bytes`;
}

export function printTrace(trace: TraceEvent[], search: string): void {
  const held: string[] = [];
  const rows = trace.map(({ event, row, col, direction, depth }) => {
    const cell = `${row}:${col}`;
    if (event === "push" || event === "add") held.push(cell);
    else if (event === "pop") held.pop();
    else if (event === "visit") held.splice(held.indexOf(cell), 1);
    const more = held.length > CELLS_SHOWN ? ["..."] : [];
    const shown =
      search === "dfs" ? [...more, ...held.slice(-CELLS_SHOWN)] : [...held.slice(0, CELLS_SHOWN), ...more];
    return [event, cell, direction ?? "", String(depth), shown.join(" ")];
  });
  const last = search === "dfs" ? ["depth", "stack, top last"] : ["size", "frontier, oldest first"];
  print(`${formatTable([[search, "cell", "move", ...last], ...rows], "lllrl").join("\n")}\n`);
}

export function printComparison(results: SearchResult[]): void {
  const rows = results.map(
    ({ algorithm, found, outOfMemory, steps, distance, visited, cycles, ramTouched }) => [
      algorithm,
      found ? formatCount(steps) : outOfMemory ? "unknown" : "no path",
      found ? distance.toFixed(4) : "",
      ...[visited ?? 0, cycles, ramTouched].map(formatCount),
    ],
  );
  const headings = ["search", "steps", "distance", "cells visited", "cycles", "RAM touched"];
  print(formatTable([headings, ...rows], "lrrrrr").join("\n"));
}
