// Free of Node, since an exported page opens dropped files too.
import type { Picture } from "../../base/picture.js";
import { settleEnds } from "./ends.js";
import { readPicture } from "./formats/picture.js";
import { type Maze, MOVES, type Moves } from "./maze.js";
import { readMazeText } from "./read-text.js";

/** Hears of a doubtful reading. */
export type Warn = (text: string) => void;

const SIGNATURE = new TextEncoder().encode("MAZE");
const VERSION = 1;

/** The card that the maze ROM reads: a 12-byte header, then each row with a bit set for each open cell. */
export function encodeCard(
  { width, height, walls, start, exit }: Maze,
  moves: Moves,
): Uint8Array<ArrayBuffer> {
  const header = [...SIGNATURE, VERSION, MOVES.indexOf(moves), width - 1, height - 1, ...start, ...exit];
  const rowBytes = Math.ceil(width / 8);
  const card = new Uint8Array(header.length + rowBytes * height);
  card.set(header);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      if (walls[row * width + column]) continue;
      card[header.length + row * rowBytes + (column >> 3)] |= 1 << (column & 7);
    }
  }
  return card;
}

/** `file` is text or a picture. */
export function cardOf(file: Uint8Array | Picture, warn?: Warn): Uint8Array {
  const reading = file instanceof Uint8Array ? readMazeText(file) : readPicture(file);
  const { maze, warnings } = settleEnds(reading);
  for (const warning of warnings) {
    warn?.(/ --\w/.test(warning) ? `${warning} (with handset maze play)` : warning);
  }
  return encodeCard(maze, "8");
}
