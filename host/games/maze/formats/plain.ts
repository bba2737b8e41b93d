// Finds the grid in text that has a row to a line: matrices, spreadsheets and drawings.
import { commonest, countsUp, fieldsOf, givesSize, type Row } from "../../grid/rows.js";
import { type Source, type Span, spansIn } from "../../grid/source.js";
import { type LegendFlags, TOO_MANY } from "../maze.js";
import { hasWord, isBlank, withoutCaptions } from "./captions.js";
import { drawingRows, rowOfCharacters } from "./drawing.js";

/** Titles, blank lines and empty spreadsheet columns come on top of the maze's own rows and columns. */
const MAX_PIECES = 4 * TOO_MANY;
/** The size and both ends, with each number on a line of its own. */
const MOST_NUMBER_LINES = 6;
/** Both ends, and a count of something. */
const MOST_OTHER_NUMBERS = 5;

export const usualWidth = (rows: Row[]): number => commonest(rows.map(({ cells }) => cells.length));

/** The rows of a maze, and what else was found with them. */
export interface Table {
  rows: Row[];
  /** Numbers above or below the rows, other than their size. */
  numbers?: number[];
  /** Whether lines that could be rows were left out, because the stated size ends the maze above them. */
  isCutShort?: boolean;
}

export function plainTable(source: Source, flags: LegendFlags): Table {
  const given = Object.values(flags).join("");
  const all = linesOf(source);
  const sized = sizedTable(all, flags);
  if (sized) return sized;

  const lines = withoutCaptions(all, given);
  const top = lines.findIndex((line) => !isBlank(line));
  if (!/^[\s"]*\d/.test(lines[top]?.text ?? "")) return { rows: rowsOf(lines, flags) };
  const size = lines[top].text.replaceAll('"', "");
  const rows = rowsOf(withoutCaptions(lines.slice(top + 1), given), flags);
  const width = usualWidth(rows);
  // If the file states its size, a line of another width is reported as the mistake.
  const height = rows.filter(({ cells }) => cells.length === width).length;
  if (givesSize(size, width, rows.length) || givesSize(size, width, height)) return { rows };
  // Numbers above a drawing are no row of it.
  if (rows.length < 2 || hasDigits(rows) || !/^[\d\s,;x]+$/.test(size) || /\d/.test(given)) {
    return { rows: rowsOf(lines, flags) };
  }
  throw source.error(lines[top].at, `this is not the size of the maze below it, ${width}x${rows.length}`);
}

/** Programs that read mazes often want lines of numbers with them: the size, and perhaps the ends. */
function sizedTable(lines: Span[], flags: LegendFlags): Table | null {
  const belowTitles = lines.findIndex((line) => !isBlank(line) && !hasWord(line.text));
  const numbered = leadingNumberLines(lines.slice(belowTitles));
  for (let count = numbered.length; count > 0; count--) {
    const header = numbered.slice(0, count);
    const below = lines.slice(lines.indexOf(header[count - 1]) + 1);
    const body = withoutCaptions(below, Object.values(flags).join(""));
    for (const end of possibleEnds(body)) {
      const rows = rowsOf(body.slice(0, end), flags);
      const width = usualWidth(rows);
      const rest = body.slice(end).filter((line) => !isBlank(line));
      const others = withoutSize(header.flatMap(numbersIn), width, rows.length);
      if (!others || others.length > MOST_OTHER_NUMBERS || rows.some(({ cells }) => cells.length !== width))
        continue;
      const couldBeRow = (line: Span) => splitRow(line).cells.length === width;
      const aside = [...header.slice(others.length > 0 ? 0 : 1), ...rest.slice(0, 1)];
      if (hasDigits(rows) && aside.some(couldBeRow)) continue;
      const isCutShort = !rest.every(isNumberLine);
      return { rows, numbers: isCutShort ? others : [...others, ...rest.flatMap(numbersIn)], isCutShort };
    }
  }
  return null;
}

const isNumberLine = ({ text }: Span): boolean => /^(?:\d{1,3}(?:[\s,;x\u00d7]+|$)){1,6}$/i.test(text.trim());
const numbersIn = ({ text }: Span): number[] => (text.match(/\d+/g) ?? []).map(Number);
const hasDigits = (rows: Row[]): boolean =>
  rows.some(({ cells }) => cells.some(({ text }) => /\d/.test(text)));

function leadingNumberLines(lines: Span[]): Span[] {
  const first = lines.filter((line) => !isBlank(line)).slice(0, MOST_NUMBER_LINES);
  return first.filter((_, i) => first.slice(0, i + 1).every(isNumberLine));
}

/** Where a maze may end: with the text, before one or two last lines of numbers, or at an empty line. */
function possibleEnds(body: Span[]): number[] {
  const last = leadingNumberLines(body.toReversed()).slice(0, 2);
  const top = body.findIndex((line) => !isBlank(line));
  const gap = body.findIndex(({ text }, i) => i > top && text === "");
  return [body.length, ...last.map((line) => body.indexOf(line)), gap].filter((end) => end > top && top >= 0);
}

/** What is left of `numbers` without the two that give this size, or the one for a square. Null if none do. */
function withoutSize(numbers: number[], width: number, height: number): number[] | null {
  const pair = numbers.findIndex((one, i) => givesSize(`${one} ${numbers[i + 1]}`, width, height));
  if (pair >= 0) return numbers.toSpliced(pair, 2);
  return numbers.length % 2 === 1 && givesSize(`${numbers[0]}`, width, height) ? numbers.slice(1) : null;
}

function linesOf(source: Source): Span[] {
  const lines: Span[] = [];
  let filled = 0;
  for (const line of source.lines()) {
    // A line of spaces, or of nothing, may yet be a row of floor in a drawing.
    if (!isBlank(line)) filled++;
    else if (/[^ ]/.test(line.text) || lines.length > MAX_PIECES) continue;
    lines.push(line);
    if (filled > MAX_PIECES) break;
  }
  // On a single line, as a shell makes it easy to type, slashes part the rows.
  const written = lines.filter(({ text }) => text !== "");
  return written.length === 1 ? spansIn(written[0], /[^/]+/g, TOO_MANY) : lines;
}

function rowsOf(lines: Span[], flags: LegendFlags): Row[] {
  const { floor = "" } = flags;
  const filled = lines.filter((line) => !isBlank(line));
  const share = (pattern: RegExp) =>
    filled.filter(({ text }) => pattern.test(text.trim())).length / filled.length;
  if (share(/[,;\t]/) <= 0.5 && (share(/\d/) < 0.5 || floor.includes(" ") || isDrawnInDigits(filled, flags)))
    return drawingRows(lines, floor);
  // A maze need not begin in a spreadsheet's first column, and a row may end with a separator.
  const rows = filled.map(splitRow);
  const isFilled = ({ text }: Span) => text !== "";
  const margin = Math.max(0, Math.min(...rows.map(({ cells }) => cells.findIndex(isFilled))));
  for (const row of rows) row.cells = row.cells.slice(margin, row.cells.findLastIndex(isFilled) + 1);
  return rows.length > 1 ? withoutHeadings(rows) : rows;
}

/** A matrix has both 0 and 1. If runs of only one of them stand between spaces, the spaces are cells too. */
function isDrawnInDigits(filled: Span[], flags: LegendFlags): boolean {
  const has = (pattern: RegExp) => filled.some(({ text }) => pattern.test(text));
  const namesNumber = Object.values(flags).some((chars) => /^\d\d+$/.test(chars));
  return has(/00|11/) && has(/\S +\S/) && has(/0/) !== has(/1/) && !has(/\d\.\d/) && !namesNumber;
}

function splitRow(line: Span): Row {
  const separator = [";", ",", "\t"].find((char) => line.text.trim().includes(char));
  if (separator) return { at: line.at, cells: fieldsOf(line, separator, MAX_PIECES) };
  const cells = spansIn(line, /[^\s"']+/g, TOO_MANY);
  return cells.length === 1 ? rowOfCharacters(cells[0]) : { at: line.at, cells };
}

/** Drops a first line that labels the columns, and a first column that numbers the rows. */
function withoutHeadings(rows: Row[]): Row[] {
  const [heading, body] = [rows[0].cells.map(({ text }) => text), rows.slice(1)];
  const areNumbered = (some: Row[]) => countsUp(some.map(({ cells }) => cells[0]?.text ?? ""));
  const unnumbered = (some: Row[]) => some.map(({ at, cells }) => ({ at, cells: cells.slice(1) }));
  if (heading.length >= 3 && countsUp(heading.slice(1))) {
    if (heading[0] === "" && areNumbered(body)) return unnumbered(body);
    const isLong = heading.length > 3 || /\D/.test(heading[0]);
    if (countsUp(heading) && heading.length === usualWidth(body) && isLong) return body;
  }
  // Any shorter count could be cells.
  return rows.length > 3 && areNumbered(rows) ? unnumbered(rows) : rows;
}
