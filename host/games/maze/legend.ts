// What the symbols of a grid mean, as far as the user's flags and the common conventions tell.
import { InputError } from "../../base/errors.js";
import { tally } from "../../base/maps.js";
import { quote } from "../../base/printable.js";
import type { LegendFlags, Meaning } from "./maze.js";
import type { Legend, SymbolGrid } from "./symbol-grid.js";

type Convention = [wall: RegExp, floor: RegExp];

/** The common ways to write a maze. A file that two of them fit has no walls, so they agree on it. */
const CONVENTIONS: Convention[] = [
  [/^1$/, /^0$/],
  [/^X$/i, /^O$/i],
  ...[/^#$/, /^\*$/, /^X$/i, /^\+$/, /^%$/, /^[█▓■⬛]$/].map((wall): Convention => [wall, /^[. □⬜]$/]),
  [/^[#*]$/, /^0$/],
  // Thin walls: `+--+`, box drawings, and micromouse's `o---o`.
  [/^[-+|\u2500-\u257f]$/, /^ $/],
  [/^[-o|]$/, /^ $/],
];
/** Here G is ground and S is swamp, not marks. Water cannot be entered from land. */
const MOVING_AI: Convention = [/^[@OTW]$/, /^[.GS]$/];
/** Other marks than S and E or G count only as a pair, with one cell of each. Pac-Man goes to the only dot. */
const MARK_PAIRS = ["SE", "SG", "ST", "SF", "SX", "AB", "23", "P."];

/** Numeric tools write 1 as 1.0 or 1.000e+00. */
export const symbolOf = (text: string): string => text.replace(/^(-?\d)(?:\.0*)?(?:e[+-]?0+)?$/i, "$1");

/** Whether a cell is likely to be part of a maze, before the whole grid is known. */
export function isLikelySymbol(text: string, flags: LegendFlags): boolean {
  const symbol = symbolOf(text);
  const isGiven = Object.values(flags).some((chars) => chars === symbol || [...chars].includes(symbol));
  return isGiven || /^[SEG]$/i.test(symbol) || CONVENTIONS.flat().some((kind) => kind.test(symbol));
}

/** The meanings that the flags give. A flag names one symbol of several characters, or a symbol with each. */
export function flaggedLegend(counts: Map<string, number>, flags: LegendFlags): Legend {
  const legend: Legend = new Map();
  for (const [meaning, chars] of Object.entries(flags) as [Meaning, string][]) {
    for (const symbol of counts.has(chars) ? [chars] : new Set(chars)) {
      if (legend.has(symbol))
        throw new InputError(`--${legend.get(symbol)} and --${meaning} both name ${quote(symbol)}`);
      if (counts.has(symbol)) legend.set(symbol, meaning);
    }
  }
  return legend;
}

/** The flags come first, then the marks, then the convention that fits best. Symbols that fit nothing are left out. */
export function legendOf({ kind, symbols }: SymbolGrid, flags: LegendFlags): Legend {
  const counts = tally(symbols);
  const legend = flaggedLegend(counts, flags);
  const left = () => [...counts.keys()].filter((symbol) => !legend.has(symbol));
  const give = (meaning: Meaning, pattern: RegExp) => {
    for (const symbol of left()) if (pattern.test(symbol)) legend.set(symbol, meaning);
  };
  if (kind !== "map") {
    const occursOnce = (mark: string) => left().some((s) => s.toUpperCase() === mark && counts.get(s) === 1);
    const pair =
      MARK_PAIRS.find(([s, e]) => (flags.start || occursOnce(s)) && (flags.exit || occursOnce(e))) ?? "SE";
    if (!flags.start) give("start", new RegExp(`^${pair[0]}$`, "i"));
    if (!flags.exit) give("exit", new RegExp(`^[${pair[1]}EG]$`, "i"));
  }
  // One of --wall and --floor says what the other is: all the rest.
  if (!flags.wall !== !flags.floor) give(flags.wall ? "floor" : "wall", /./);
  else if (!flags.wall) {
    const fit = (kinds: Convention) =>
      left().reduce((sum, s) => sum + (kinds.some((one) => one.test(s)) ? (counts.get(s) ?? 0) : 0), 0);
    const [wall, floor] =
      kind === "map" ? MOVING_AI : CONVENTIONS.reduce((a, b) => (fit(b) > fit(a) ? b : a));
    give("wall", wall);
    give("floor", floor);
  }
  return legend;
}
