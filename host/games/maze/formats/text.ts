// Finds the grid of symbols in a text file.
import { startsWith } from "../../../base/bytes.js";
import { decodeText } from "../../../base/decode-text.js";
import { InputError } from "../../../base/errors.js";
import { counted, formatSize, MIB } from "../../../base/numbers.js";
import type { Row } from "../../grid/rows.js";
import { Source } from "../../grid/source.js";
import { isLikelySymbol, symbolOf } from "../legend.js";
import { type Doubt, type LegendFlags, MAX_SIDE } from "../maze.js";
import { EMPTY, type SymbolGrid } from "../symbol-grid.js";
import { literalRows } from "./literal.js";
import { movingAiRows } from "./moving-ai.js";
import { plainTable, type Table, usualWidth } from "./plain.js";

/** Room for the largest maze as indented JSON in UTF-16, a cell to a line. */
export const MAX_MAZE_FILE_BYTES = 4 * MIB;

/** The content decides the form, never the file's name. */
export function textGrid(bytes: Uint8Array, flags: LegendFlags): SymbolGrid {
  const source = sourceOf(bytes);
  const map = movingAiRows(source);
  const enclosed = map ?? literalRows(source, ({ text }) => isLikelySymbol(text, flags));
  const table = enclosed ? { rows: enclosed } : plainTable(source, flags);
  const { rows, numbers = [] } = table;
  checkSize(source, rows);
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  const cells = rows.flatMap((row) =>
    Array.from({ length: width }, (_, column) => row.cells[column] ?? { text: EMPTY, at: row.at }),
  );
  const symbols = cells.map(({ text }) => symbolOf(text));
  const skipped = map ? [] : skippedLines(source, rows[0].at, cells[cells.length - 1].at);
  return {
    kind: map ? "map" : "text",
    width,
    height: rows.length,
    symbols,
    notes: skipped.map((run) => `skipped ${formatLines(run)}`),
    // A map's header and the code around an array are expected. Any other line might have been a row.
    doubts: enclosed ? [] : [...doubtSkipping(table, skipped), ...doubtEmptyLine(source, rows)],
    numbers,
    ragged: raggedError(source, rows, symbols),
    errorAt: (index, problem) => source.error(cells[index].at, problem),
  };
}

function sourceOf(bytes: Uint8Array): Source {
  if (bytes.length > MAX_MAZE_FILE_BYTES) {
    throw new InputError(`the file is too large: a maze is at most ${formatSize(MAX_MAZE_FILE_BYTES)}`);
  }
  if (startsWith(bytes, "PK\x03\x04"))
    throw new InputError("this is a workbook or a ZIP; save the maze as CSV");
  const source = new Source(decodeText(bytes));
  if (source.text.includes("\0")) throw new InputError("this is neither text nor a PNG or JPEG picture");
  if (source.text.trim() === "") throw new InputError("the file is empty");
  if (!/^\s*version \d/.test(source.text) || !/\.map\s/.test(source.text)) return source;
  throw new InputError("this is a list of scenarios, not a maze; give it to --scenarios");
}

function checkSize(source: Source, rows: Row[]): void {
  if (rows.every((row) => row.cells.length === 0)) throw new InputError("the file holds no maze");
  if (rows.length > MAX_SIDE) throw source.error(rows[MAX_SIDE].at, `a maze has at most ${MAX_SIDE} rows`);
  const wide = rows.find((row) => row.cells.length > MAX_SIDE);
  if (wide) throw source.error(wide.cells[MAX_SIDE].at, `a maze has at most ${MAX_SIDE} columns`);
}

function raggedError(source: Source, rows: Row[], symbols: string[]): InputError | undefined {
  const width = usualWidth(rows);
  const { at, cells } = rows.find((row) => row.cells.length !== width) ?? rows[0];
  if (cells.length === width) return undefined;

  const last = cells.at(-1) ?? { at, text: "" };
  const model = source.lineOf(rows.find((row) => row.cells.length === width)?.at ?? at);
  let problem = `ragged rows: this one has ${counted(cells.length, "cell")}, and the one on line ${model} has ${width}`;
  if (cells.some(({ text }) => +text > 1))
    problem += "; if it is no row, remove it (--from and --to give the ends)";
  else if (cells.length < width && symbols.includes(" "))
    problem += "; add the wall that it lacks, or a space for floor";
  return source.error(cells[width]?.at ?? last.at + last.text.length, problem);
}

/** The numbers of the lines with text in them above the grid, and of those below it. */
function skippedLines(source: Source, firstAt: number, lastAt: number): number[][] {
  const [top, bottom] = [source.lineOf(firstAt), source.lineOf(lastAt)];
  const lines = source.text.split("\n").flatMap((text, i) => (/[^\s,;"[\]{}()]/.test(text) ? [i + 1] : []));
  return [lines.filter((line) => line < top), lines.filter((line) => line > bottom)].filter(
    (run) => run.length > 0,
  );
}

function formatLines(run: number[]): string {
  return run.length > 1 ? `lines ${run[0]}-${run.at(-1)}` : `line ${run[0]}`;
}

function doubtSkipping({ rows, isCutShort }: Table, skipped: number[][]): Doubt[] {
  if (isCutShort) {
    const below = formatLines(skipped[skipped.length - 1]);
    return [{ problem: `the maze was read to the size that the file gives, which leaves out ${below}` }];
  }
  const count = skipped.flat().length;
  if (count <= rows.length) return [];
  const kept = counted(rows.length, "row");
  return [{ problem: `${count} lines were skipped as titles or notes, and the maze has only ${kept}` }];
}

/** Where spaces are floor, an empty line between two rows may or may not be a row whose spaces were trimmed. */
function doubtEmptyLine(source: Source, rows: Row[]): Doubt[] {
  const isEmpty = ({ at }: Row) => source.text[at] === "\n" && source.text[at - 1] === "\n";
  if (!rows.some((row) => !isEmpty(row) && row.cells.some(({ text }) => text === " "))) return [];
  const taken = rows.find(isEmpty);
  if (taken) return [{ problem: `line ${source.lineOf(taken.at)} is empty, and was read as a row of floor` }];

  const followsGap = ({ at }: Row, i: number) =>
    i > 0 && /\n.*\n/.test(source.text.slice(rows[i - 1].at, at));
  const spaced = rows.filter(followsGap);
  if (spaced.length === 0 || spaced.length === rows.length - 1) return [];
  const line = source.lineOf(spaced[0].at) - 1;
  return [
    { problem: `line ${line} is empty, and was skipped; if it is a row of floor, fill it with spaces` },
  ];
}
