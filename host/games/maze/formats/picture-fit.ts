// Finds the cells of a picture that was smoothed, compressed or scaled, so that its edges lie only near an even
// grid. Each axis gets the fewest evenly spaced lines that account for nearly all of its edges.
import { MAX_SIDE } from "../maze.js";
import { type Grid, isWalledIn, type Profile, type Runs } from "./picture-edges.js";

interface Drawing {
  /** 1 for each pixel of wall, and 0 for any other. */
  walls: Uint8Array;
  width: number;
  /** Across and down. */
  edges: Profile[];
  runs: Runs;
  isSmoothed: boolean;
}

type Extent = [from: number, to: number];

/** Smoothing rounds corners, which puts this share of the edges away from the lines. */
const STRAY_SHARE = 0.25;
/** At least this share of the pixels are of the same kind as the middle of their block. */
const LEAST_AGREEMENT = 0.85;
/** With fewer cells along a side, or smaller ones, the edges of any picture might fit by chance. */
const FEWEST_CELLS = 3;
const SMALLEST_BLOCK = 3.5;
/** Nearly every line of thin walls has an edge on it. */
const LEAST_USED_SHARE = 0.8;

export function fitThinWalls(drawing: Drawing): Grid | null {
  const { wall, passage } = drawing.runs;
  const tolerance = drawing.isSmoothed ? Math.max(1.5, wall / 3) : Math.min(1, (passage + wall) / 8);
  // If most places are near a line, any picture fits.
  if (passage < 1.5 * wall || passage < 4 * tolerance) return null;
  const [across, down] = drawing.edges.map((profile) => {
    const [from, to] = extentOf(profile);
    for (let rooms = FEWEST_CELLS; 2 * rooms < MAX_SIDE; rooms++) {
      const pitch = (to - from - wall) / rooms;
      if (pitch < wall + 0.75 * passage) break;
      const lines = Array.from({ length: 2 * rooms + 2 }, (_, i) => from + (i >> 1) * pitch + (i % 2) * wall);
      const used = lines.filter((line) => edgesNear(profile, [line], tolerance) > 0);
      if (used.length >= lines.length * LEAST_USED_SHARE && fits(drawing, profile, lines, tolerance))
        return lines;
    }
    return null;
  });
  if (!across || !down) return null;
  const [inColumns, inRows] = wallCounts(drawing);
  return { xs: onWalls(across, inColumns), ys: onWalls(down, inRows), isThin: true, note: "thin walls" };
}

export function fitBlocks(drawing: Drawing): Grid | null {
  const { walls, width, edges } = drawing;
  const inner = blocksWithin(drawing, edges.map(extentOf));
  if (inner && isWalledIn(inner, walls, width)) return inner;
  return blocksWithin(
    drawing,
    edges.map((profile) => [0, profile.length - 1]),
  );
}

function blocksWithin(drawing: Drawing, extents: Extent[]): Grid | null {
  const sizes = extents.map((extent, axis) => largestBlock(drawing, drawing.edges[axis], extent));
  const smaller = Math.min(...sizes);
  // In a maze, most walls or most passages are one block wide. In a photograph that fits by chance, neither are.
  const isOneBlock = (run: number) => sizes.some((size) => Math.abs(run - size) <= size / 4);
  if (smaller === 0 || !Object.values(drawing.runs).some(isOneBlock)) return null;
  const [xs, ys] = extents.map(([from, to], axis) => {
    // Blocks are square unless the picture was stretched. One axis may just have no edge on some of its lines.
    const parts = sizes[axis] / smaller;
    const size = sizes[axis] / (Math.abs(parts - Math.round(parts)) < 0.01 ? Math.round(parts) : 1);
    return middlesOf(evenLines([from, to], Math.round((to - from) / size)));
  });
  const grid = { xs, ys, note: `blocks of about ${Math.round(smaller)} pixels` };
  return agrees(drawing, grid, extents) ? grid : null;
}

/** Whether the blocks are like the picture. Thin walls are few pixels, so they are counted by themselves too. */
function agrees(
  { walls, width }: Drawing,
  { xs, ys }: Grid,
  [[left, right], [top, bottom]]: Extent[],
): boolean {
  let [same, keptWall, lostWall] = [0, 0, 0];
  for (let y = top; y < bottom; y++) {
    const middleY = ys[Math.floor(((y - top) / (bottom - top)) * ys.length)];
    for (let x = left; x < right; x++) {
      const middleX = xs[Math.floor(((x - left) / (right - left)) * xs.length)];
      const [wall, middle] = [walls[y * width + x], walls[middleY * width + middleX]];
      if (wall === middle) same++;
      if (middle) keptWall += wall;
      else lostWall += wall;
    }
  }
  return same >= (right - left) * (bottom - top) * LEAST_AGREEMENT && keptWall > lostWall;
}

/** In pixels, or 0 if no size fits. */
function largestBlock(drawing: Drawing, profile: Profile, [from, to]: Extent): number {
  // The sides of the maze fit any size, so they are left out of the count.
  const rim = (to - from) / MAX_SIDE + 1;
  const inside = profile.map((count, place) => (place > from + rim && place < to - rim ? count : 0));
  for (let cells = FEWEST_CELLS; cells <= MAX_SIDE && (to - from) / cells >= SMALLEST_BLOCK; cells++) {
    const size = (to - from) / cells;
    const tolerance = drawing.isSmoothed ? Math.max(1, size / 4) : 1;
    if (fits(drawing, inside, evenLines([from, to], cells), tolerance)) return size;
  }
  return 0;
}

function fits({ isSmoothed }: Drawing, profile: Profile, lines: number[], tolerance: number): boolean {
  const total = profile.reduce((sum, count) => sum + count, 0);
  return total > 0 && edgesNear(profile, lines, tolerance) >= total * (isSmoothed ? 1 - STRAY_SHARE : 1);
}

/** How many edges are less than `tolerance` from one of `lines`, which are in order. */
function edgesNear(profile: Profile, lines: number[], tolerance: number): number {
  let [sum, place] = [0, 0];
  for (const line of lines) {
    place = Math.max(place, Math.floor(line - tolerance) + 1);
    for (; place < line + tolerance; place++) sum += profile[place] ?? 0;
  }
  return sum;
}

/** Where the walls begin and end. Specks in the margin, and the tips of rounded corners, are too few to count. */
function extentOf(profile: Profile): Extent {
  const least = profile.reduce((most, count) => Math.max(most, count), 0) / 8;
  return [profile.findIndex((count) => count > least), profile.findLastIndex((count) => count > least)];
}

function evenLines([from, to]: Extent, cells: number): number[] {
  return Array.from({ length: cells + 1 }, (_, i) => from + ((to - from) * i) / cells);
}

function middlesOf(lines: number[]): number[] {
  return lines.slice(1).map((line, i) => Math.floor((lines[i] + line) / 2));
}

/** The pixels of wall in each column, and in each row. */
function wallCounts({ walls, width }: Drawing): Uint32Array[] {
  const [inColumns, inRows] = [new Uint32Array(width), new Uint32Array(walls.length / width)];
  for (let i = 0; i < walls.length; i++) {
    inColumns[i % width] += walls[i];
    inRows[Math.floor(i / width)] += walls[i];
  }
  return [inColumns, inRows];
}

/** The middles between `lines`. A wall may be a pixel thick, so its middle is moved onto the darkest pixel nearby. */
function onWalls(lines: number[], counts: Uint32Array): number[] {
  const darker = (a: number, b: number) => (counts[b] > counts[a] ? b : a);
  return middlesOf(lines).map((middle, i) =>
    i % 2 === 1 ? middle : [middle - 1, middle + 1].reduce(darker, middle),
  );
}
