// Looks along a row or a column for the next jump point: the exit, or a cell beside which a wall has just ended.
// Only there can a shortest path have a reason to turn. Each scan returns the steps to it, or 0 if a wall comes first.
import { columnOf, maze, rowOf } from "handset-sim/sdk/maze-solver";

/** The difference between a cell and the one below it. */
export const ROW = 256;
const ROW_BYTES = ROW / 8;

/** The address of the 32 cells that `cell` is stored with, as a bit for each floor. */
function wordAt(cell: i32): usize {
  return maze.data + ((cell >> 5) << 2);
}

export function isFloor(cell: i32): bool {
  return ((load<u32>(wordAt(cell)) >> (cell & 31)) & 1) !== 0;
}

/** `across` is 1 for east and -1 for west. */
export function scanRow(cell: i32, across: i32): i32 {
  return across > 0 ? inline.always(scanWords(cell, true)) : inline.always(scanWords(cell, false));
}

/** Looks at 32 cells at once. `first` is the most western of them. */
function scanWords(cell: i32, isEastward: bool): i32 {
  let ahead: u32 = isEastward ? -2 << (cell & 31) : (1 << (cell & 31)) - 1;
  let lastAbove: u32 = 0;
  let lastBelow: u32 = 0;
  for (let first = cell & ~31; ; first += isEastward ? 32 : -32) {
    const above = load<u32>(wordAt(first) - ROW_BYTES);
    const below = load<u32>(wordAt(first) + ROW_BYTES);
    const walls = ~load<u32>(wordAt(first)) & ahead;
    let points = openings(above, lastAbove, isEastward) | openings(below, lastBelow, isEastward);
    if (<u32>(maze.exit - first) < 32) points |= 1 << (maze.exit - first);
    points &= ahead & ~walls;

    // The nearest cell is the lowest bit going east, and the highest going west.
    if (isEastward && (points & (walls ^ (walls - 1))) !== 0) return first + ctz(points) - cell;
    if (!isEastward && points > walls) return cell - (first + 31 - clz(points));
    if (walls !== 0 || columnOf(first) === (isEastward ? ROW - 32 : 0)) break;
    ahead = ~0;
    lastAbove = above;
    lastBelow = below;
  }
  return 0;
}

/** The floors of a word that come right after a wall. `last` is the word that was looked at before. */
function openings(floors: u32, last: u32, isEastward: bool): u32 {
  return floors & ~(isEastward ? (floors << 1) | (last >> 31) : (floors >> 1) | (last << 31));
}

/** `down` is 1 for south and -1 for north. */
export function scanColumn(cell: i32, down: i32): i32 {
  const isAtEndOfWord = ((cell + 1) & 31) < 2;
  return isAtEndOfWord
    ? inline.always(scanThreeWide(cell, down, true))
    : inline.always(scanThreeWide(cell, down, false));
}

/** Looks at three cells of each row. If they lie in two words their bits still differ, so they are joined into one. */
function scanThreeWide(cell: i32, down: i32, spansWords: bool): i32 {
  const middle: u32 = 1 << (cell & 31);
  const inWord = (middle << 1) | middle | (middle >> 1);
  const beyond: u32 = middle === 1 ? 1 << 31 : 1;
  // At the edge of the widest maze this looks into another row. That can only add a jump point, which is harmless.
  const toBeyond = middle === 1 ? -4 : 4;

  // The first row is that of `cell`, where nothing counts as newly open.
  let last: u32 = ~0;
  let floors: u32 = 0;
  let steps = 0;
  for (let at = wordAt(cell); ; at += down * ROW_BYTES) {
    floors = load<u32>(at) & inWord;
    if (spansWords) floors |= load<u32>(at + toBeyond) & beyond;
    if (floors !== last && ((floors & middle) === 0 || (floors & ~last) !== 0)) break;
    last = floors;
    steps++;
  }

  if (columnOf(cell) === columnOf(maze.exit)) {
    const toExit = (rowOf(maze.exit) - rowOf(cell)) * down;
    if (toExit > 0 && toExit < steps) return toExit;
  }
  return (floors & middle) !== 0 ? steps : 0;
}
