// Twelve levels in four worlds. The first is the textbook maze; the rest grow from fixed seeds.
import { beginMaze, Generator } from "../generate/generate";
import { Moves } from "../rules/grid";
import { Best, best, LEVEL_COUNT } from "./saved";

export const LEVELS_IN_WORLD = 3;
export const WORLD_COUNT = LEVEL_COUNT / LEVELS_IN_WORLD;
const DARK_WORLD = 3;

const WORLD_NAMES: StaticArray<string> = ["Garden", "Temple", "Glacier", "Cellar"];

const LEVEL_NAMES: StaticArray<string> = [
  "The textbook",
  "First turns",
  "Thickets",
  "Two ways round",
  "Cut the corners",
  "Hall of doors",
  "Long way down",
  "Thin ice",
  "Crevasses",
  "Lights out",
  "Wine racks",
  "The big cheese",
];

const FIELDS = 6;
// biome-ignore format: a table
const RECIPES: StaticArray<u8> = [
  // generator, width, height, moves, braid, seed
  <u8>Generator.BACKTRACKER, 11,  9, <u8>Moves.FOUR,   0,  1,
  <u8>Generator.PRIM,        15, 13, <u8>Moves.FOUR,   0,  9,
  <u8>Generator.BACKTRACKER, 17, 15, <u8>Moves.FOUR,  40, 80,
  <u8>Generator.WILSON,      21, 15, <u8>Moves.EIGHT, 20, 26,
  <u8>Generator.PRIM,        21, 21, <u8>Moves.FOUR,  30, 43,
  <u8>Generator.BACKTRACKER, 27, 21, <u8>Moves.FOUR,  30,  7,
  <u8>Generator.WILSON,      29, 25, <u8>Moves.EIGHT, 10, 97,
  <u8>Generator.WILSON,      31, 29, <u8>Moves.FOUR,  30, 24,
  <u8>Generator.PRIM,        33, 31, <u8>Moves.FOUR,  40, 46,
  <u8>Generator.BACKTRACKER, 37, 35, <u8>Moves.FOUR,  70, 93,
  <u8>Generator.WILSON,      43, 43, <u8>Moves.FOUR,  30, 55,
];

/** Begins any level but the first. */
export function beginLevel(level: i32): void {
  const at = (level - 1) * FIELDS;
  beginMaze(RECIPES[at], RECIPES[at + 1], RECIPES[at + 2], RECIPES[at + 3], RECIPES[at + 4], RECIPES[at + 5]);
}

export function levelName(level: i32): string {
  return LEVEL_NAMES[level];
}

export function worldOf(level: i32): i32 {
  return level / LEVELS_IN_WORLD;
}

export function worldName(world: i32): string {
  return WORLD_NAMES[world];
}

export function isDarkLevel(level: i32): bool {
  return worldOf(level) === DARK_WORLD;
}

export function isUnlocked(level: i32): bool {
  return level === 0 || best(level - 1, Best.STARS) > 0;
}

/** The first level not yet won, or the last of all. */
export function currentLevel(): i32 {
  let level = 0;
  while (level < LEVEL_COUNT - 1 && best(level, Best.STARS) > 0) level++;
  return level;
}

export function starsEarned(): i32 {
  let stars = 0;
  for (let level = 0; level < LEVEL_COUNT; level++) stars += best(level, Best.STARS);
  return stars;
}
