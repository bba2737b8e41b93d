// A maze, and what a search made of it, as text or as a picture.
import type { Picture } from "../../base/picture.js";
import { type Cell, MARKS, type Maze, PICTURE } from "./maze.js";

export type Feature = "wall" | "floor" | "explored" | "frontier" | "path" | "start" | "exit";

/** Row by row. `marks` are those that the search left. */
export function featuresOf(maze: Maze, path: Cell[] = [], marks?: Uint8Array): Feature[][] {
  const rows = Array.from({ length: maze.height }, (_, row) =>
    Array.from({ length: maze.width }, (_, column): Feature => {
      const i = row * maze.width + column;
      if (maze.walls[i]) return "wall";
      return marks?.[i] === MARKS.done ? "explored" : marks?.[i] === MARKS.active ? "frontier" : "floor";
    }),
  );
  for (const [row, column] of path) rows[row][column] = "path";
  rows[maze.exit[0]][maze.exit[1]] = "exit";
  rows[maze.start[0]][maze.start[1]] = "start";
  return rows;
}

export const SYMBOLS: Record<Feature, string> = {
  wall: "#",
  floor: ".",
  explored: "x",
  frontier: ".",
  path: "*",
  start: "S",
  exit: "E",
};

/** The drawing that `readMaze` reads back. */
export function formatMaze(maze: Maze): string {
  return featuresOf(maze)
    .map((row) => row.map((feature) => SYMBOLS[feature]).join(""))
    .join("\n");
}

// All that can be walked on is light, and the ends are green and red, so the picture reads back as its maze.
export const COLOURS: Record<Feature, number> = {
  wall: PICTURE.wall,
  floor: 0xffffff,
  explored: 0xbcd4f0,
  frontier: 0x70e0c8,
  path: 0xffb000,
  start: 0x10a838,
  exit: 0xe82030,
};

const PICTURE_SIDE = 1024;
const LARGEST_CELL = 32;

export function mazePicture(features: Feature[][], side = PICTURE_SIDE): Picture {
  const [rows, columns] = [features.length, features[0].length];
  const block = Math.min(LARGEST_CELL, Math.floor(side / Math.max(rows, columns)));
  const [width, height] = [columns * block, rows * block];
  const data = new Uint8Array(width * height * 4);
  const pixels = new DataView(data.buffer);
  const lineBytes = width * 4;
  for (const [nth, row] of features.entries()) {
    // The top line of a row of cells is drawn, and the others are copies of it.
    const top = nth * block * lineBytes;
    for (let x = 0; x < width; x++) {
      pixels.setUint32(top + x * 4, (COLOURS[row[Math.floor(x / block)]] << 8) | 0xff);
    }
    for (let y = 1; y < block; y++) data.copyWithin(top + y * lineBytes, top, top + lineBytes);
  }
  return { width, height, data };
}
