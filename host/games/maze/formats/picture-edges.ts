// Measures a picture of a maze whose pixels have been sorted into wall, floor and marks.
import { hasOuterWall } from "../ends.js";

export const FLOOR = 0;
export const WALL = 1;

/** The pixel to look at for each column and each row. */
export interface Grid {
  xs: number[];
  ys: number[];
  /** Whether the cells are thin walls and wide passages by turns. */
  isThin?: boolean;
  note: string;
}

/** For each x, or each y, how many pixels there differ from the one before. It has a last entry for the far side. */
export type Profile = Uint32Array;

/** The profiles across and down. Around the picture is floor. */
export function edgesOf(pixels: Uint8Array, width: number): Profile[] {
  const height = pixels.length / width;
  const at = (x: number, y: number) =>
    x < 0 || x >= width || y < 0 || y >= height ? FLOOR : pixels[y * width + x];
  const [across, down] = [new Uint32Array(width + 1), new Uint32Array(height + 1)];
  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      const pixel = at(x, y);
      if (pixel !== at(x - 1, y)) across[x]++;
      if (pixel !== at(x, y - 1)) down[y]++;
    }
  }
  return [across, down];
}

/** The places that have any edge. */
export function placesOf(profile: Profile): number[] {
  return [...profile.keys()].filter((place) => profile[place] > 0);
}

/** The commonest thickness of a wall, and the commonest distance between two walls, along rows and columns. */
export interface Runs {
  wall: number;
  passage: number;
}

export function commonestRuns(pixels: Uint8Array, width: number): Runs {
  const height = pixels.length / width;
  const [walls, passages] = [0, 1].map(() => new Uint32Array(Math.max(width, height) + 1));
  const scan = (first: number, step: number, length: number) => {
    for (let i = 1, start = 0; i <= length; i++) {
      const isWall = pixels[first + start * step] === WALL;
      if (i < length && (pixels[first + i * step] === WALL) === isWall) continue;
      if (isWall) walls[i - start]++;
      else if (start > 0 && i < length) passages[i - start]++;
      start = i;
    }
  };
  for (let y = 0; y < height; y++) scan(y * width, 1, width);
  for (let x = 0; x < width; x++) scan(x, width, height);
  const commonest = (counts: Uint32Array) =>
    counts.reduce((best, count, run) => (count > counts[best] ? run : best), 0);
  return { wall: commonest(walls), passage: commonest(passages) };
}

/** A pixel for each cell, row by row. */
export function sample({ xs, ys }: Grid, pixels: Uint8Array, width: number): Uint8Array {
  return new Uint8Array(xs.length * ys.length).map(
    (_, i) => pixels[ys[Math.floor(i / xs.length)] * width + xs[i % xs.length]],
  );
}

/** Whether the grid's cells are floor within an outer wall, so that what lies around them is only a margin. */
export function isWalledIn(grid: Grid, pixels: Uint8Array, width: number): boolean {
  const walls = sample(grid, pixels, width).map((pixel) => Number(pixel === WALL));
  return walls.includes(0) && hasOuterWall({ width: grid.xs.length, height: grid.ys.length, walls });
}
