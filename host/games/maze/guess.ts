// Guesses what symbols mean when they follow no convention. A guess is only ever offered, never acted on.
import { tally } from "../../base/maps.js";
import { borderOf, hasOuterWall } from "./ends.js";
import { applyLegend, EMPTY, type Legend, type SymbolGrid, symbolsFor } from "./symbol-grid.js";

interface Guess {
  /** Has a meaning for every symbol. */
  legend: Legend;
  /** False if another reading is about as likely. */
  isLikely: boolean;
}

const PLAIN_FLOOR = -2;
/** How much a symbol looks like a wall. One that is not listed scores 0. */
const WALL_SCORES: [RegExp, number][] = [
  [/^[#%@XW1|█▓▒■⬛\u2500-\u257f]$/i, 2],
  [/^[*+=]$/, 1],
  [/^[O0~]$/i, -1],
  [/^[-_.·□⬜]$/, PLAIN_FLOOR],
  [/^ ?$/, -3],
];
const LINES = /^[-+|\u2500-\u257f]$/;
/** These are wall or floor even if they occur only once. */
const NEVER_MARKS = /^[-+|#01 █▓▒■⬛\u2500-\u257f]?$/;
/** The usual marks, likeliest first: start, player, mouse, rat; exit, goal, finish, target, cheese. */
const MARKS = { start: "SPAMRI@2", exit: "EGFXTBCDZ$3." };
/** A grid with more unfamiliar symbols than this is likely a table of something else. */
const MOST_STRANGERS = 3;

/** `given` holds the meanings that are certain. */
export function guessLegend(grid: SymbolGrid, given: Legend): Guess {
  const counts = tally(grid.symbols);
  const left = [...counts.keys()].filter((symbol) => !given.has(symbol));
  // A single dot is a goal among spaces, and otherwise the floor.
  const mayBeMark = (symbol: string) => (symbol === "." ? counts.has(" ") : !NEVER_MARKS.test(symbol));
  const lone = left.filter((symbol) => counts.get(symbol) === 1 && mayBeMark(symbol));
  const areas = left.filter((symbol) => !lone.includes(symbol));
  const walls =
    symbolsFor(given, "wall").length > 0 ? { symbols: [], isLikely: true } : guessWalls(grid, areas);

  const legend = new Map(given);
  for (const symbol of walls.symbols) legend.set(symbol, "wall");
  const areEndsLikely = addMarks(legend, lone);
  for (const symbol of left) if (!legend.has(symbol)) legend.set(symbol, "floor");
  const strangers = symbolsFor(legend, "floor").filter(
    (symbol) => !given.has(symbol) && scoreOf(symbol) >= 0,
  );
  // A usual mark that occurs twice is a second start or exit sooner than floor.
  const isFloorLikely = strangers.length <= MOST_STRANGERS && !strangers.some((one) => /^[SE]$/i.test(one));
  return { legend, isLikely: walls.isLikely && areEndsLikely && isFloorLikely };
}

function scoreOf(symbol: string): number {
  return WALL_SCORES.find(([pattern]) => pattern.test(symbol))?.[1] ?? 0;
}

/** Walls are the symbols that look most like them, and those that help to make an outer wall. */
function guessWalls(grid: SymbolGrid, areas: string[]): { symbols: string[]; isLikely: boolean } {
  const hasThinWalls = areas.includes("|");
  const score = (symbol: string) => scoreOf(hasThinWalls && LINES.test(symbol) ? "|" : symbol);
  const best = Math.max(...areas.map(score));
  const byLook = areas.filter((symbol) => score(symbol) === best && symbol !== EMPTY);

  const inBorder = tally(borderOf(grid).map((index) => grid.symbols[index]));
  // Floor may be in the border twice, at the doors.
  const rim = areas.filter((symbol) => score(symbol) > PLAIN_FLOOR && (inBorder.get(symbol) ?? 0) > 2);
  const encloses = (walls: string[]) =>
    hasOuterWall(applyLegend(grid, new Map(walls.map((symbol) => [symbol, "wall"]))));
  const leavesFloor = (walls: string[]) => walls.length < areas.length;
  const framing = [
    [...new Set([...(best > 0 ? byLook : []), ...rim])],
    byLook.filter((symbol) => rim.includes(symbol)),
  ].find((walls) => leavesFloor(walls) && encloses(walls));

  const symbols = framing ?? (leavesFloor(byLook) ? byLook : byLook.slice(0, 1));
  const rivals = areas.filter((symbol) => !symbols.includes(symbol) && score(symbol) > PLAIN_FLOOR);
  const hasNoRival = best > 0 ? !mayBePath(grid, symbols, rivals) : best > PLAIN_FLOOR && rivals.length === 0;
  const standsOut = leavesFloor(byLook) && hasNoRival;
  // In a drawing such as `|_ _|`, one character is both a cell and the wall below it. No legend can say that.
  const hasUnderlines = hasThinWalls && areas.includes("_");
  // A second kind of wall that is neither a line nor in the outer wall may as well be a door, a trap or a path.
  const areOneKind =
    symbols.length === 1 ||
    symbols.every((one) => LINES.test(one)) ||
    symbols.every((one) => framing && rim.includes(one));
  return { symbols, isLikely: (framing !== undefined || standsOut) && areOneKind && !hasUnderlines };
}

/** Some files draw the path in `#`. It then has no stray cell, reaches the marks, and leaves most of the border. */
function mayBePath(grid: SymbolGrid, ink: string[], ground: string[]): boolean {
  const { width, symbols } = grid;
  const isGround = (i: number) => ground.includes(symbols[i]);
  const touchesInk = (i: number) =>
    [i - width, i + width, i % width > 0 ? i - 1 : -1, (i + 1) % width > 0 ? i + 1 : -1].some((next) =>
      ink.includes(symbols[next]),
    );
  const border = borderOf(grid);
  return (
    border.filter(isGround).length * 2 > border.length &&
    symbols.every((_, i) => isGround(i) || touchesInk(i))
  );
}

/** Gives each end that has no mark one of the `lone` symbols. Returns false if the choice was arbitrary. */
function addMarks(legend: Legend, lone: string[]): boolean {
  const spare = () => lone.filter((symbol) => !legend.has(symbol));
  const unmarked = () => (["start", "exit"] as const).filter((end) => symbolsFor(legend, end).length === 0);
  for (const end of unmarked()) {
    const [usual] = [...MARKS[end]].flatMap((mark) => spare().filter((one) => one.toUpperCase() === mark));
    if (usual) legend.set(usual, end);
  }
  const [ends, others] = [unmarked(), spare()];
  for (const [i, symbol] of others.slice(0, ends.length).entries()) legend.set(symbol, ends[i]);
  if (ends.length === 0 || others.length === 0) return true;
  // An unfamiliar symbol is a mark only as one of a pair. Alone, or as a word such as NaN, it may be a slip.
  return others.length === ends.length && others.every((symbol) => /^(?:.|-?\d+)$/u.test(symbol));
}
