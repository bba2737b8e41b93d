// The stack of depth-first search. An entry holds a cell, and the ways that were open when the search left it.
// The first of them is the move that it made, and the rest are still to be tried.
//
// There is no RAM for 65,536 whole entries. The top ones lie in a buffer, and those below keep only their move.
import { Direction, firstWay, step, Ways, way, waysAfter } from "../rules/direction";
import { grid } from "../rules/grid";
import { directions, FRONTIER, FRONTIER_BYTES, TRAIL_BYTES } from "../rules/workspace";

/** Clear of the trail, on which the found path is laid while the stack is being read. */
const BUFFER = FRONTIER + TRAIL_BYTES;
const BUFFER_END = FRONTIER + FRONTIER_BYTES;

/** Where the next entry goes. */
let top = BUFFER;
/** How many entries, from the bottom, have left the buffer. */
let packed = 0;

export type Entry = u32;

export function cellOf(entry: Entry): i32 {
  return entry >> 16;
}

export function waysOf(entry: Entry): Ways {
  return entry & 0xffff;
}

export function clear(): void {
  top = BUFFER;
  packed = 0;
}

export function depth(): i32 {
  return packed + <i32>((top - BUFFER) >> 2);
}

/** Returns how many pushes may follow, which is at least one. The stack cannot fill: a path enters no cell twice. */
export function makeRoom(): i32 {
  if (top === BUFFER_END) pack();
  return <i32>((BUFFER_END - top) >> 2);
}

export function push(cell: i32, ways: Ways): void {
  store<Entry>(top, (cell << 16) | ways);
  top += 4;
}

/** Takes the top entry, whose move led to `cell`. Returns 0 if there is none. */
export function pop(cell: i32): Entry {
  if (top === BUFFER) return unpack(cell);
  top -= 4;
  return load<Entry>(top);
}

/** The move of an entry, counted from the bottom. */
export function moveAt(index: i32): Direction {
  return index < packed ? directions.get(index) : moveIn(BUFFER + ((index - packed) << 2));
}

function moveIn(slot: usize): Direction {
  return firstWay(waysOf(load<Entry>(slot)));
}

function pack(): void {
  let index = packed;
  for (let slot = BUFFER; slot < BUFFER_END; slot += 4) directions.set(index++, moveIn(slot));
  packed = index;
  top = BUFFER;
}

/** The other ways were forgotten, so they are looked up again. */
function unpack(cell: i32): Entry {
  if (packed === 0) return 0;
  const move = directions.get(--packed);
  const before = cell - step(move);
  return (before << 16) | way(move) | (grid.openWays(before, grid.rule) & waysAfter(move));
}
