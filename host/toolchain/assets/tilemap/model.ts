// A map as it is between reading and packing, whichever kind of file it came from.
import { InputError } from "../../../base/errors.js";
import { formatCount, MIB } from "../../../base/numbers.js";
import type { Picture } from "../../../base/picture.js";

export const MAX_MAP_FILE_BYTES = 16 * MIB;
/** This counts the cells of all layers together. At two bytes each, they would fill a ROM. */
export const MAX_CELLS = 2_000_000;
export const MAX_TILE_SIDE = 256;
/** Firmware counts tiles, and cells along a side, in 16 bits. */
export const MAX_COUNT = 0xffff;
export const MAX_FRAMES = 0xff;

export interface TileMap {
  tileWidth: number;
  tileHeight: number;
  /**
   * The frames of each tile, from number 1 on. A tile has none unless it fills its cell exactly, and is null if
   * it is not to be packed. The whole list is null if the map has no pictures.
   */
  tiles: (Frame[] | null)[] | null;
  layers: TileLayer[];
  objects: MapObject[];
  parallaxOrigin: [number, number];
  warnings: string[];
}

export interface Frame {
  picture: Picture;
  /** This is Infinity for a frame at which the animation stops. */
  ms: number;
}

/** The frames of something that is not animated. */
export function still(picture: Picture): Frame[] {
  return [{ picture, ms: Infinity }];
}

/** The cells of a layer, in the world. */
export interface Grid {
  x: number;
  y: number;
  columns: number;
  rows: number;
}

export interface TileLayer extends Grid {
  name: string;
  /** Row by row: tile numbers with Tiled's flip bits, and 0 for none. */
  cells: Uint32Array;
  /** What cells show in place of their tiles' own pictures, by the cell's index; see paint.ts. */
  painted?: Map<number, Frame[]>;
  parallaxX: number;
  parallaxY: number;
  hidden: boolean;
}

export interface MapObject {
  name: string;
  type: string;
  /** The name of its layer. */
  layer: string;
  x: number;
  y: number;
  width: number;
  height: number;
  cell: number;
  properties: Map<string, string>;
}

/** Reads a file that a map refers to, and makes it an input of the build. */
export type ReadFile = (path: string, limit: number, what: string) => Uint8Array;

// The bits of the SDK's `Transform`.
export const FLIP_Y = 1;
export const FLIP_X = 2;
export const SWAP_AXES = 4;

/** Tiled keeps flips in a cell's top three bits. The fourth is for hexagonal maps, and means nothing in others. */
export function tileOf(cell: number): number {
  return cell & 0x0fffffff;
}

/** Tiled swaps the axes and then flips; the SDK flips and then swaps. */
export function transformOf(cell: number): number {
  const [across, down, diagonal] = [cell >>> 31, (cell >>> 30) & 1, (cell >>> 29) & 1];
  return diagonal ? SWAP_AXES + across * FLIP_Y + down * FLIP_X : across * FLIP_X + down * FLIP_Y;
}

/** `cells` is the count in all layers so far. */
export function checkSize(columns: number, rows: number, cells: number): void {
  if (Math.max(columns, rows) <= MAX_COUNT && cells <= MAX_CELLS) return;
  throw new InputError(
    `the map is too large: its layers have at most ${formatCount(MAX_CELLS)} cells in all, and ${formatCount(MAX_COUNT)} along a side`,
  );
}
