import { InputError } from "../../base/errors.js";
import { quote } from "../../base/printable.js";

export const MIN_SIDE = 2;
export const MAX_SIDE = 6;

export interface Size {
  width: number;
  height: number;
}

export interface Board extends Size {
  /** Row by row, 0 for the blank. */
  tiles: number[];
}

/** The goals that have names, in the order of the firmware's own numbering. */
export const GOALS = ["last", "first", "spiral"] as const;
export type NamedGoal = (typeof GOALS)[number];
/** A name, or the solved board itself. */
export type Goal = NamedGoal | Board;

/** The firmware's number for a goal. Every goal without a name has the one after those with names. */
export function goalNumber(goal: Goal): number {
  return typeof goal === "string" ? GOALS.indexOf(goal) : GOALS.length;
}

export function sizeName({ width, height }: Size): string {
  return `${width}x${height}`;
}

/** `1 2 3/8 0 4/7 6 5`. */
export function boardName({ width, height, tiles }: Board): string {
  const rows = Array.from({ length: height }, (_, row) => tiles.slice(row * width, (row + 1) * width));
  return rows.map((row) => row.join(" ")).join("/");
}

export function checkSize(size: Size): Size {
  if ([size.width, size.height].every((side) => side >= MIN_SIDE && side <= MAX_SIDE)) return size;
  const range = `${MIN_SIDE}x${MIN_SIDE} to ${MAX_SIDE}x${MAX_SIDE}`;
  throw new InputError(`a board is from ${range}, not ${sizeName(size)}`);
}

/** Reads `4x3` (four wide, three high), or `4` for a square. */
export function parseBoardSize(text: string): Size {
  const match = /^(\d{1,6})(?:\s*[x×*]\s*(\d{1,6}))?$/i.exec(text.trim());
  if (!match) throw new InputError(`${quote(text)} is not a size; write width and height, such as 4x4`);
  return checkSize({ width: Number(match[1]), height: Number(match[2] ?? match[1]) });
}

/** Refuses a board that does not hold each of its tiles once. */
export function checkTiles(board: Board): Board {
  const { tiles } = board;
  const stranger = tiles.find((tile) => tile >= tiles.length);
  const repeated = tiles.find((tile, cell) => tiles.indexOf(tile) !== cell);
  if (stranger === undefined && repeated === undefined) return board;

  const name = (tile: number | undefined) => (tile ? `tile ${tile}` : "the blank (0)");
  const missing = [...tiles.keys()].find((tile) => !tiles.includes(tile));
  const fault =
    stranger === undefined
      ? `${name(repeated)} is repeated`
      : `a ${sizeName(board)} board has no tile ${stranger}`;
  throw new InputError(`${fault}, and ${name(missing)} is missing`);
}
