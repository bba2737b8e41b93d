// Plays the game through its keys, and reads back what it has done.
import { Handset } from "../../host/index.js";
import { costs, neighbours } from "./oracle.js";

export const TEXTBOOK_PAR = "9 9 6 9 9 6 9";

export function golden(name) {
  return new URL(`golden/${name}.png`, import.meta.url);
}

/** At the start of the first level. */
export async function firstLevel(options) {
  return (await Handset.load("maze", options)).play("select select");
}

/** The maze that is in the grid now. */
export function mazeOn(handset) {
  const [width, height] = ["mazeWidth", "mazeHeight"].map((name) => handset.call(name).result);
  const isWall = (_, i) => handset.call("markAt", Math.floor(i / width), i % width).result === 0;
  const walls = Uint8Array.from({ length: width * height }, isWall);
  return { width, height, walls, start: [1, 1], exit: [height - 2, width - 2] };
}

/** The digits that walk a shortest path. */
export function shortestKeys(maze, moves) {
  const toExit = costs({ ...maze, start: maze.exit }, moves, 1).all;
  const left = ([row, column]) => toExit[row * maze.width + column];
  const keys = [];
  for (let cell = maze.start; left(cell) > 0; ) {
    const next = neighbours(maze, moves, cell).find((other) => left(other) < left(cell));
    keys.push(5 + 3 * (next[0] - cell[0]) + next[1] - cell[1]);
    cell = next;
  }
  return keys.join(" ");
}

/** A level's stars, best steps and best seconds in the store. */
export function resultOf(handset, level) {
  const words = new Uint16Array(handset.store.buffer);
  return [...words.subarray(16 + 3 * level, 19 + 3 * level)];
}
