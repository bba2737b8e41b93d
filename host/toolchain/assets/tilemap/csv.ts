// A level as rows of tile numbers, from a spreadsheet or from Tiled's CSV export.
import Papa from "papaparse";
import { InputError, withErrorPrefix } from "../../../base/errors.js";
import { counted, formatCount } from "../../../base/numbers.js";
import { quote } from "../../../base/printable.js";
import { shownPath } from "../../../files/paths.js";
import { decodePng, MAX_PNG_BYTES } from "../../../files/png.js";
import { cutSheet } from "../sheet.js";
import { checkSize, type Frame, MAX_COUNT, type ReadFile, still, type TileMap, tileOf } from "./model.js";

/** What a CSV file cannot say for itself, from the manifest. */
export interface CsvOptions {
  tileSet?: string;
  tileSize?: number;
  firstTile?: 0 | 1;
}

const USUAL_TILE_SIZE = 16;
/** What Tiled writes for an empty cell. It then numbers the tiles from 0. */
const TILED_EMPTY = -1;

interface Line {
  number: number;
  fields: string[];
}

export function readCsvMap(text: string, options: CsvOptions, read: ReadFile): TileMap {
  const lines = parseLines(text);
  // A spreadsheet writes blank rows below the level if they were ever touched.
  const rows = lines.slice(0, lines.findLastIndex(isFilled) + 1);
  if (rows.length === 0) throw new InputError("the file is empty");
  const columns = columnsOf(rows.filter(isFilled));
  checkSize(columns, rows.length, columns * rows.length);
  const numbers = rows.flatMap((row) =>
    Array.from({ length: columns }, (_, column) => parseCell(row, column)),
  );
  const { tileSize = USUAL_TILE_SIZE, firstTile = numbers.includes(TILED_EMPTY) ? 0 : 1 } = options;
  const cells = Uint32Array.from(numbers, (number) =>
    number === null || number === TILED_EMPTY ? 0 : number + 1 - firstTile,
  );
  const tiles = options.tileSet ? readTiles(options.tileSet, tileSize, read) : null;
  const tileCount = tiles?.length ?? MAX_COUNT;
  const stray = cells.findIndex((cell) => tileOf(cell) > tileCount);
  if (stray >= 0) {
    const place = placeOf(rows[Math.floor(stray / columns)], stray % columns);
    throw new InputError(`${place}: the tile is past the last of the ${formatCount(tileCount)} tiles`);
  }
  const dropped = lines.length - rows.length;
  const warning = `the level leaves out ${counted(dropped, "blank row")} at the end; fill in a cell of a row to keep it`;
  return {
    tileWidth: tileSize,
    tileHeight: tileSize,
    tiles,
    layers: [
      { name: "", columns, rows: rows.length, cells, x: 0, y: 0, parallaxX: 1, parallaxY: 1, hidden: false },
    ],
    objects: [],
    parallaxOrigin: [0, 0],
    warnings: dropped > 0 ? [warning] : [],
  };
}

/** An empty line is skipped. One that has delimiters is a row, even if all its cells are blank. */
function parseLines(text: string): Line[] {
  // Spreadsheets use semicolons where the comma is a decimal mark.
  const delimiter = /[,;]/.exec(text)?.[0] ?? "\t";
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  if (errors.length > 0) throw new InputError(`line ${(errors[0].row ?? 0) + 1}: a quote is out of place`);
  return data
    .map((fields, index) => ({ fields: fields.map((field) => field.trim()), number: index + 1 }))
    .filter((line) => line.fields.length > 1 || isFilled(line));
}

function isFilled({ fields }: Line): boolean {
  return fields.some((field) => field !== "");
}

/** Rows that were copied out of a program end in a comma, so a last blank is a cell only if another row fills it. */
function columnsOf(rows: Line[]): number {
  const lengthOf = ({ fields }: Line) => fields.length - Number(fields.at(-1) === "");
  const longest = rows.reduce((best, row) => (lengthOf(row) > lengthOf(best) ? row : best));
  const columns = lengthOf(longest);
  const short = rows.find(({ fields }) => fields.length < columns);
  if (!short) return columns;
  throw new InputError(
    `line ${short.number} has ${counted(lengthOf(short), "cell")}, but line ${longest.number} has ${columns}`,
  );
}

/** Gives null for a blank. Tiled writes a flipped tile as a signed 32-bit number, so some are far below 0. */
function parseCell(row: Line, column: number): number | null {
  const field = row.fields[column];
  if (!field) return null;
  const number = Number(field);
  const isFlipped = number >= -(2 ** 31) && number < -(2 ** 27);
  if (/^-?\d+(\.0+)?$/.test(field) && number < 2 ** 32 - 1 && (number >= TILED_EMPTY || isFlipped))
    return number;
  throw new InputError(`${placeOf(row, column)}: ${quote(field)} is not a tile number`);
}

function placeOf({ number }: Line, column: number): string {
  return `line ${number}, cell ${column + 1}`;
}

function readTiles(path: string, side: number, read: ReadFile): Frame[][] {
  const file = read(path, MAX_PNG_BYTES, "a picture");
  return withErrorPrefix(shownPath(path), () => {
    const sheet = decodePng(file);
    if (sheet.width % side || sheet.height % side) {
      throw new InputError(
        `${sheet.width}x${sheet.height} pixels are not a whole number of ${side}x${side} tiles; set "tileSize"`,
      );
    }
    return cutSheet(sheet, { width: side, height: side, margin: 0, spacing: 0 }).map(still);
  });
}
