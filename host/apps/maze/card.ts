import { type Maze, MOVES, type Moves, withEnds } from "./maze.js";
import { readMaze } from "./read.js";

const SIGNATURE = new TextEncoder().encode("MAZE");
const VERSION = 1;

/** The card that the maze ROM reads: a 12-byte header, then each row with a bit set for each open cell. */
export function encodeCard({ width, height, walls, start, exit }: Maze, moves: Moves): Uint8Array {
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

/** Turns a user's maze file, in any form that `readMaze` knows, into a card. */
export function cardFromFile(bytes: Uint8Array): Uint8Array {
  return encodeCard(withEnds(readMaze(bytes)), "8");
}
