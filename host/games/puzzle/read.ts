// Reads boards as people type them. It checks their form; whether they can be solved is the firmware's business.
import { InputError, withErrorPrefix } from "../../base/errors.js";
import { counted, formatCount, MIB } from "../../base/numbers.js";
import { quote } from "../../base/printable.js";
import { countsUp, fieldsOf, givesSize } from "../grid/rows.js";
import { type Board, checkSize, checkTiles, MAX_SIDE, MIN_SIDE, type Size, sizeName } from "./board.js";
import { missingColumn } from "./missing-column.js";

export const MAX_BOARDS = 100_000;
export const MAX_BOARD_FILE_BYTES = 16 * MIB;
const MAX_LINE_LENGTH = 4096;

/** A spreadsheet's `#N/A` or `#REF!` is a bad cell, not a comment. A code fence or a `sep=` line is as good as one. */
const COMMENT = /(#(?!N\/A|[A-Z/0]+[!?])|(^|\s)\/\/|^```|^sep=).*/;
/** The lines of a drawn frame or of a Markdown table. */
const RULE = /^[\s+|:=\-\u2500-\u257f]*$/;
/** What stands before an array pasted from a program, as in `int[][] board = {` or `"board": [`. */
const DECLARATION = /^[\s{"]*\p{L}[^=:]*(?:=|":)\s*(?:new )?[\w.]*(?=[[({])/u;
/** The slash in `n/a` ends no row: split in two, that cell would make its line look like a title. */
const ROW_END = /(?<!\p{L})\/|[\])}]/u;
const BETWEEN_TILES = /[\s,;|[({"'\u2018-\u201d\u2500-\u257f]+/;
const BETWEEN_CELLS = /[\t,;]/;
const BLANK = /^(0+(\.0*)?(e\+?0+)?|_+|-+|\.|x|\*|-1|none|null)$/i;
/** Numeric tools write 12 as 12.0 or 1.2e+01. */
const NUMBER = /^\d{1,9}(\.\d*)?(e\+?0?\d)?$/i;
/** Boards of single digits are often typed without spaces: `123/456/78_`. */
const PACKED = /^(?!\dx\d$)[-\d_.x*]{2,}$/i;

/** A line of the text that holds tiles. */
interface Line {
  number: number;
  text: string;
  rows: string[][];
  /** Whether an empty line comes before it. */
  afterGap: boolean;
}

/**
 * Every board in `text`: one a line, or laid out in rows with an empty line between boards.
 * `size` is needed only for an oblong board whose rows are not marked.
 */
export function parseBoards(text: string, size?: Size): Board[] {
  const lines = withoutNumbers(withoutSize(readLines(text)));
  if (lines.length === 0) throw new InputError("there is no board here");
  const groups = groupLines(lines);
  if (groups.length > MAX_BOARDS) throw tooManyBoards();
  return groups.map((group) => {
    const [first, last] = [group[0].number, group[group.length - 1].number];
    const place = first === last ? `line ${first}` : `lines ${first}-${last}`;
    return lines.length === 1 ? boardIn(group, size) : withErrorPrefix(place, () => boardIn(group, size));
  });
}

/** Empty cells are passed over, so an error mentions them: they may be why the board's shape is not as written. */
function boardIn(lines: Line[], size?: Size): Board {
  const rows = withGapFilled(lines).flatMap((line) => line.rows);
  try {
    return toBoard(rows, size);
  } catch (error) {
    const cells = lines.flatMap(({ text }) => text.split(BETWEEN_CELLS).map((cell) => cell.trim()));
    const empty = cells.filter((cell) => cell === "").length;
    const isTable = cells.every((cell) => cell === "" || isTile(cell));
    if (!(error instanceof InputError) || !isTable || empty < 2) throw error;
    throw new InputError(`${empty} cells are empty, and only the blank may be; as it is, ${error.message}`);
  }
}

/** The one board in `text`. */
export function parseBoard(text: string, size?: Size): Board {
  const boards = parseBoards(text, size);
  if (boards.length > 1)
    throw new InputError(`there are ${formatCount(boards.length)} boards here; give one`);
  return boards[0];
}

function tooManyBoards(): InputError {
  return new InputError(`too many boards: a file holds at most ${formatCount(MAX_BOARDS)}`);
}

/** The lines from the first that has tiles. If none has, all are kept, so that the mistake can be named. */
function readLines(text: string): Line[] {
  const lines: Line[] = [];
  let pick: ((line: string) => string) | undefined;
  let [first, afterGap] = [-1, false];
  for (const [index, whole] of text.split(/\r\n?|\n/).entries()) {
    if (whole.length > MAX_LINE_LENGTH) {
      throw new InputError(`line ${index + 1} is longer than ${formatCount(MAX_LINE_LENGTH)} characters`);
    }
    if (lines.length > MAX_BOARDS * MAX_SIDE) throw tooManyBoards();
    const line = whole.normalize("NFKC").replace(COMMENT, "");
    if (line.trim() !== "" && RULE.test(line)) continue;
    const rows = splitRows(pick ? pick(line) : line.replace(DECLARATION, ""));
    if (first < 0) pick ??= boardColumn(line);
    if (first < 0 && !isTitle(rows.flat())) first = lines.length;
    if (rows.length > 0) lines.push({ number: index + 1, text: line, rows, afterGap });
    afterGap = rows.length === 0;
  }
  return lines.slice(Math.max(first, 0));
}

function isTitle(words: string[]): boolean {
  return words.filter((word) => /\p{L}/u.test(word) && !isTile(word)).length * 2 >= words.length;
}

const isTile = (word: string): boolean => BLANK.test(word) || NUMBER.test(word) || PACKED.test(word);

function isEveryTile(words: string[]): boolean {
  const tiles = new Set(words.map((word) => (BLANK.test(word) ? 0 : Number(word))));
  return words.every((_, tile) => tiles.has(tile));
}

/** A board often has its size on a line above it. On a board two wide, that line could be a row. */
function withoutSize(lines: Line[]): Line[] {
  const [first, ...rows] = lines.slice(0, MAX_SIDE + 2).map((line) => line.rows.flat());
  const width = Math.max(...rows.map((row) => row.length));
  if (rows.length < MIN_SIDE || !givesSize(first.join(" "), width, lines.length - 1)) return lines;
  const startsEmpty = ({ text }: Line) => text.search(BETWEEN_CELLS) === 0;
  const lacksCorner = startsEmpty(lines[0]) && !lines.every(startsEmpty);
  const couldBeRow = first.length === width || lacksCorner || withGapFilled(lines) !== lines;
  return !couldBeRow || isEveryTile(rows.flat()) ? lines.slice(1) : lines;
}

/** Published lists number their boards, one to a line. */
function withoutNumbers(lines: Line[]): Line[] {
  const isList =
    lines.length > 1 && lines.every(({ rows }) => isEveryTile(rows.flat().slice(1)) && rows[0][1]);
  if (!isList || !countsUp(lines.map(({ rows }) => rows[0][0]))) return lines;
  return lines.map(({ rows: [first, ...rest], ...line }) => ({ ...line, rows: [first.slice(1), ...rest] }));
}

/** If `header` heads a table with a column named `tiles` or `board`: how to take that column from a line. */
function boardColumn(header: string): ((line: string) => string) | undefined {
  const separator = /[\t;,|]/.exec(header)?.[0] ?? "\t";
  // A quotation mark opens a field only straight after the separator.
  const fields = (line: string) =>
    fieldsOf({ text: line.replace(/([\t;,|]) +"/g, '$1"'), at: 0 }, separator).map((field) => field.text);
  const column = fields(header).findIndex((name) => /^(tiles|board)$/i.test(name));
  return column < 0 || fields(header).filter(Boolean).length < 2
    ? undefined
    : (line) => fields(line)[column] ?? "";
}

function splitRows(line: string): string[][] {
  const words = (text: string) => text.split(BETWEEN_TILES).filter((word) => word !== "");
  return line
    .split(ROW_END)
    .flatMap((part) => {
      // A semicolon ends a row in `1 2; 3 0`, but only a tile in a spreadsheet's `1;2`.
      const pieces = part.split(";").map(words);
      return pieces.some((piece) => piece.length > 1) ? pieces : [pieces.flat()];
    })
    .filter((row) => row.length > 0);
}

/** The lines of each board. A board has one blank, which tells lines that are boards from lines that are rows. */
function groupLines(lines: Line[]): Line[][] {
  const hasBlank = (line: Line) => holdsBlank(line.rows.flat());
  const isWhole = (line: Line) => {
    const count = line.rows.flat().length;
    return count > MAX_SIDE || (count >= MIN_SIDE ** 2 && hasBlank(line));
  };
  if (lines.filter(hasBlank).length > 1 && lines.filter(isWhole).length > lines.length / 2) {
    return lines.map((line) => [line]);
  }
  const blocks: Line[][] = [];
  for (const line of lines) {
    if (line.afterGap || blocks.length === 0) blocks.push([]);
    blocks[blocks.length - 1].push(line);
  }
  const isBoard = (block: Line[]) => holdsBlank(withGapFilled(block).flatMap((line) => line.rows.flat()));
  return blocks.length > 1 && blocks.filter(isBoard).length > 1 ? blocks : [lines];
}

/** A single row may count up from 1 too, so only more tiles than a row holds show that the highest is the blank. */
function holdsBlank(words: string[]): boolean {
  return (
    words.some((word) => BLANK.test(word)) || (words.length > MAX_SIDE && countsFromOne(words.map(Number)))
  );
}

/** Some write the blank as the number after the last tile: 16 on a board of 4x4. */
function countsFromOne(tiles: number[]): boolean {
  const all = new Set(tiles);
  return tiles.every((_, i) => all.has(i + 1));
}

/** A printed board may show its blank as nothing at all. The other rows then tell which column lacks a tile. */
function withGapFilled(lines: Line[]): Line[] {
  if (lines.length > MAX_SIDE || lines.some(({ rows }) => rows.length > 1 || holdsBlank(rows[0])))
    return lines;
  const [short, ...full] = lines.toSorted((a, b) => a.rows[0].length - b.rows[0].length);
  if (full.length === 0 || full.some(({ rows }) => rows[0].length !== short.rows[0].length + 1)) return lines;
  const column = missingColumn(
    short.text,
    full.map(({ text }) => text),
  );
  if (column === null) return lines;
  return lines.map((line) =>
    line === short ? { ...line, rows: [line.rows[0].toSpliced(column, 0, "0")] } : line,
  );
}

function toBoard(written: string[][], size?: Size): Board {
  const rows = spreadDigits(written).map((row) => row.map(toTile));
  const numbers = rows.flat();
  const tiles = countsFromOne(numbers) ? numbers.map((tile) => tile % numbers.length) : numbers;
  const isList = rows.length === 1 || rows.length === tiles.length;
  return checkTiles({ ...(isList ? sizeOfList(tiles.length, size) : sizeOfRows(rows, size)), tiles });
}

function spreadDigits(rows: string[][]): string[][] {
  const packed = rows.every((row) => row.length === 1 && PACKED.test(row[0]));
  const cells = rows.join("").length;
  return packed && cells >= MIN_SIDE ** 2 && cells <= 10 ? rows.map(([word]) => [...word]) : rows;
}

function toTile(word: string): number {
  if (BLANK.test(word)) return 0;
  if (NUMBER.test(word) && Number.isInteger(Number(word))) return Number(word);
  throw new InputError(`${quote(word)} is not a tile; write numbers, with 0, _ or x for the blank`);
}

function sizeOfList(count: number, size?: Size): Size {
  if (size) {
    const cells = size.width * size.height;
    if (count === cells) return size;
    throw new InputError(`found ${counted(count, "number")}, but a ${sizeName(size)} board has ${cells}`);
  }
  const side = Math.sqrt(count);
  if (Number.isInteger(side) && side >= MIN_SIDE) return checkSize({ width: side, height: side });
  const widths = [6, 5, 4, 3, 2].filter((width) => [2, 3, 4, 5, 6].includes(count / width));
  const flags = widths.map((width) => `--size ${width}x${count / width}`).join(" or ") || "--size";
  throw new InputError(
    `found ${counted(count, "number")}, but a square board has 4, 9, 16, 25 or 36, the blank included; ` +
      `for another shape, put / between the rows or give ${flags}`,
  );
}

function sizeOfRows(rows: number[][], size?: Size): Size {
  const found = { width: rows[0].length, height: rows.length };
  const odd = rows.findIndex((row) => row.length !== found.width);
  if (odd >= 0) {
    throw new InputError(
      `row ${odd + 1} has ${counted(rows[odd].length, "number")}, but row 1 has ${found.width}`,
    );
  }
  if (size && sizeName(size) !== sizeName(found)) {
    throw new InputError(`the rows make a ${sizeName(found)} board, but --size says ${sizeName(size)}`);
  }
  return checkSize(found);
}
