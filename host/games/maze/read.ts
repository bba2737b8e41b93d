import { InputError } from "../../base/errors.js";
import { parseFile } from "../../files/read.js";
import { decodePicture, isPngOrJpeg } from "../picture-file.js";
import { settleEnds } from "./ends.js";
import { readPicture } from "./formats/picture.js";
import { MAX_MAZE_FILE_BYTES } from "./formats/text.js";
import type { Cell, LegendFlags, Maze, Reading } from "./maze.js";
import { readMazeText } from "./read-text.js";

export function readMaze(bytes: Uint8Array, symbols: LegendFlags = {}): Reading {
  if (!isPngOrJpeg(bytes)) return readMazeText(bytes, symbols);
  const [flag] = Object.keys(symbols);
  if (flag) throw new InputError(`a picture has no symbols for --${flag} to name`);
  return readPicture(decodePicture(bytes));
}

export function readMazeFile(path: string, symbols?: LegendFlags, from?: Cell, to?: Cell): Reading<Maze> {
  return parseFile(path, MAX_MAZE_FILE_BYTES, "a maze", (bytes) =>
    settleEnds(readMaze(bytes, symbols), from, to),
  );
}
