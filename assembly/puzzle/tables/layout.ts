// What the table generators and the search agree on. The tables are for the blank-first goal, where a tile's
// number is its home cell.

/** The boards that can be solved optimally, as 0xWH. */
const SHAPES: StaticArray<u8> = [0x22, 0x32, 0x23, 0x42, 0x24, 0x33, 0x44];
export const SHAPE_COUNT = 7;
export const FIFTEEN = 6;
export const NO_SHAPE = -1;

export function shapeOf(width: i32, height: i32): i32 {
  for (let shape = 0; shape < SHAPE_COUNT; shape++) if (SHAPES[shape] === width * 16 + height) return shape;
  return NO_SHAPE;
}

export function widthOf(shape: i32): i32 {
  return SHAPES[shape] >> 4;
}

export function heightOf(shape: i32): i32 {
  return SHAPES[shape] & 15;
}

// Pattern tables. The tiles are split into three groups. A group's table has an entry for every placing of
// its tiles, indexed by their rows and columns at two bits each.

export const GROUPS = 3;
export const CELL_BITS = 4;
export const ENTRIES_PER_BYTE = 4;
/** An entry counts detours, of two moves each, that the group needs beyond its Manhattan distance. */
export const MAX_DETOURS = 3;

// Of all splits into three connected fives, this one searched the fewest nodes on random boards.
// biome-ignore format: laid out as the board
const FIFTEEN_GROUPS: StaticArray<i8> = [
 -1, 0, 0, 0,
  0, 0, 1, 1,
  2, 2, 1, 1,
  2, 2, 2, 1,
];
export const FIFTEEN_TILES = 5;
const SMALL_TILES = 3;
const FIFTEEN_ENTRIES = 1 << (FIFTEEN_TILES * CELL_BITS);
const SMALL_ENTRIES = 1 << (SMALL_TILES * CELL_BITS);

export function groupOf(shape: i32, tile: i32): i32 {
  return shape === FIFTEEN ? FIFTEEN_GROUPS[tile] : (tile - 1) / SMALL_TILES;
}

/** How many tiles of the same group have lower numbers. */
export function rankOf(shape: i32, tile: i32): i32 {
  let rank = 0;
  for (let lower = 1; lower < tile; lower++) if (groupOf(shape, lower) === groupOf(shape, tile)) rank++;
  return rank;
}

/**
 * What a tile's place adds to its group's index. The low bits of all rows and columns come first, and then the
 * high bits. A move within a quarter of the board thus leads to an entry nearby, often in the same cache line.
 */
export function indexPart(shape: i32, rank: i32, row: i32, column: i32): i32 {
  const tiles = shape === FIFTEEN ? FIFTEEN_TILES : SMALL_TILES;
  const withinQuarter = ((row & 1) << 1) | (column & 1);
  const quarter = (row & 2) | (column >> 1);
  return (withinQuarter << (2 * (tiles - 1 - rank))) | (quarter << (2 * (tiles + rank)));
}

export function firstEntryOf(shape: i32, group: i32): i32 {
  return shape * GROUPS * SMALL_ENTRIES + group * (shape === FIFTEEN ? FIFTEEN_ENTRIES : SMALL_ENTRIES);
}

// Move automata. The data begins with SHAPE_COUNT + 1 offsets (u32) that bound each shape's automaton.
// An automaton is its start state for each cell of the blank (u32), and then its states. A state is known
// by its offset in the automaton, and is a run of edges (u32), one for each move worth trying.

export const START_STATES_BYTES = 16 * 4;
export const EDGE_BYTES = 4;
export const MAX_AUTOMATON_BYTES = 28 * 1024;

// Each field of an edge lies where the search can use it as an offset, with the least shifting and masking.

/** Set on a state's last edge. */
export const EDGE_LAST = 1;
/** The cell of the tile that slides. */
export const EDGE_SOURCE_SHIFT = 2;
/** The offset of the next state, which is below 2 ** EDGE_NEXT_BITS. */
export const EDGE_NEXT_SHIFT = 8;
export const EDGE_NEXT_BITS = 17;
/** The move's kind. The three bits below it are zero. */
export const EDGE_KIND_SHIFT = 28;

/** There are three gaps between four rows, or between four columns. */
export const GAPS = 3;
export const MOVE_KINDS = 4 * GAPS;

/** Moves of one kind do the same to any tile's estimate: they go the same way across the same gap. */
export function moveKind(gap: i32, direction: i32): i32 {
  return direction * GAPS + gap;
}
