import { unlessRefused } from "../../base/errors.js";
import { tally } from "../../base/maps.js";
import { printable, quote } from "../../base/printable.js";
import { chooseEnds, endFlags, statedEnds } from "./ends.js";
import { textGrid } from "./formats/text.js";
import { guessLegend } from "./guess.js";
import { INVERTED, interpret, looksInverted } from "./interpret.js";
import { flaggedLegend, legendOf } from "./legend.js";
import { isSameCell, type LegendFlags, MEANINGS, type Reading } from "./maze.js";
import { EMPTY, MOST_SYMBOLS, type SymbolGrid, symbolsFor } from "./symbol-grid.js";

export function readMazeText(bytes: Uint8Array, flags: LegendFlags = {}): Reading {
  const grid = textGrid(bytes, flags);
  if (grid.ragged) throw grid.ragged;
  const legend = legendOf(grid, flags);
  const unknown = grid.symbols.findIndex((symbol) => !legend.has(symbol));
  if (unknown >= 0) {
    const symbol = grid.symbols[unknown];
    if (symbol === EMPTY) throw grid.errorAt(unknown, "an empty cell");
    const problem = `unknown ${[...symbol].length === 1 ? "character" : "cell"} ${quote(symbol)}`;
    throw grid.errorAt(unknown, `${problem}; ${adviseLegend(bytes, grid, flags)}`);
  }
  const reading = interpret(grid, legend, flags);
  if (!flags.wall && !flags.floor && looksInverted(reading.maze, legend)) {
    if (tryFlags(bytes, grid, { ...flags, wall: "0" }))
      reading.warnings.push(`${INVERTED}; if so, add --wall 0`);
  }
  return reading;
}

function adviseLegend(bytes: Uint8Array, grid: SymbolGrid, given: LegendFlags): string {
  const counts = tally(grid.symbols);
  if (counts.size > MOST_SYMBOLS) return `a maze has few symbols, and this has ${counts.size}`;
  const list = [...counts].map(([symbol, count]) => `${quote(symbol)} (${count})`).join(", ");
  const { legend, isLikely } = guessLegend(grid, flaggedLegend(counts, given));
  const named = MEANINGS.map((meaning) => [meaning, symbolsFor(legend, meaning).join("")]);
  const flags: LegendFlags = Object.fromEntries(named.filter(([, chars]) => chars !== ""));
  const tried = isLikely && tryFlags(bytes, grid, flags);
  return tried
    ? `the symbols are ${list}. Say what they mean, for example with ${tried}`
    : `the symbols are ${list}. Say which are walls with --wall, and which mark the ends with --start and --exit`;
}

/** The flags as a user would type them, if they read the whole of `grid` and give two different ends. */
function tryFlags(bytes: Uint8Array, grid: SymbolGrid, flags: LegendFlags): string | null {
  if (Object.values(flags).some((chars) => printable(chars) !== chars)) return null;
  return unlessRefused(() => {
    // Flags have a say in which lines are rows, so the grid is found afresh.
    const found = textGrid(bytes, flags);
    const legend = legendOf(found, flags);
    const isSame = found.width === grid.width && String(found.symbols) === String(grid.symbols);
    if (!isSame || !found.symbols.every((symbol) => legend.has(symbol))) return null;
    const { maze } = interpret(found, legend, flags);
    const stated = statedEnds(maze, found.numbers);
    if (stated && stated.length !== 1) return null;
    const cells = stated?.[0] ?? [];
    const { start, exit } = chooseEnds(maze, cells[0], cells[1]);
    if (isSameCell(start, exit)) return null;
    const words = Object.entries(flags).map(([meaning, chars]) => `--${meaning} ${shellQuote(chars)}`);
    return [...words, endFlags(cells)].join(" ").trimEnd();
  });
}

/** Double quotation marks work in every shell, but do not protect all characters. */
function shellQuote(text: string): string {
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}
