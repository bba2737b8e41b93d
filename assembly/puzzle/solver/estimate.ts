// The heuristic: a lower bound on the moves left. It is the Manhattan distance plus two moves for each detour.
// A detour is a move away from home that a tile must make and later take back; the three pattern tables say
// how many each group of tiles needs.
//
// A square board mirrored in its diagonal is just as far from the goal. The tables are therefore consulted for
// two views, the board itself and its mirror image, and the larger answer counts.
import { PATTERNS } from "handset-sim/flash";
import { flashRead8, IntArray } from "handset-sim/sdk";
import { BLANK, Board, Direction, opposite } from "../rules/board";
import {
  ENTRIES_PER_BYTE,
  firstEntryOf,
  GROUPS,
  groupOf,
  indexPart,
  moveKind,
  rankOf,
} from "../tables/layout";
import { cellAt, groupIn, tileNumbered } from "./search-board";

// Two kinds of packed word let a move update the estimate with one addition. A pattern describes one group
// in one view. A step is what a move adds to the pattern of the tile that slides.
//
//   bits      pattern                                        step
//   29 to 31  the detours in the group's entry               -1 if the tile moves away from home
//   5 to 24   the offset in the tables of the entry's byte   the change in it
//   0 to 4    the shift that brings the entry to the bottom  the change in it
const DETOURS_SHIFT = 29;
const ADDRESS_SHIFT = 5;

/** The address in flash of the tables for the board's shape. */
export let tables = 0;

/**
 * The slack that a move would leave if the group needed no detours after it. `stepped` is the group's pattern
 * plus the move's step. If even this is below zero, the table need not be read.
 */
export function slackAtBest(slack: i32, stepped: i32): i32 {
  return slack + (stepped >> DETOURS_SHIFT);
}

export function entryOf(pattern: i32): i32 {
  return pattern & ((1 << DETOURS_SHIFT) - 1);
}

/** The byte of the tables that holds an entry. A loop reads `tables` once, and passes it. */
export function byteOf(entry: i32, tables: i32): i32 {
  return flashRead8(tables + (entry >>> ADDRESS_SHIFT));
}

/** A shift uses only the low five bits of its count, so the entry itself serves as the count. */
export function detoursIn(byte: i32, entry: i32): i32 {
  return (byte >> entry) & 3;
}

export function patternOf(entry: i32, detours: i32): i32 {
  return entry | (detours << DETOURS_SHIFT);
}

/** An index into the tables, as a pattern holds it. */
function entryAt(index: i32): i32 {
  return ((index / ENTRIES_PER_BYTE) << ADDRESS_SHIFT) | ((index % ENTRIES_PER_BYTE) * 2);
}

// Worked out once a search, because dividing is slow.
const rowOf = IntArray.reserve<u8>(16);
const columnOf = IntArray.reserve<u8>(16);
let isTransposed = false;

/** Sets up the tiles and patterns of `board` in a view, and returns their detours. */
export function prepareView(board: Board, shape: i32, view: i32, isMirrored: bool): i32 {
  // An oblong board has no mirror image, so its views are the same.
  isTransposed = isMirrored && board.width === board.height;
  for (let cell = 0; cell < board.cells; cell++) {
    rowOf[cell] = <u8>(cell / board.width);
    columnOf[cell] = <u8>(cell % board.width);
  }
  tables = PATTERNS + firstEntryOf(shape, 0) / ENTRIES_PER_BYTE;
  for (let group = 0; group < GROUPS; group++) {
    groupIn(view, group).pattern = entryAt(firstEntryOf(shape, group) - firstEntryOf(shape, 0));
  }
  for (let cell = 0; cell < board.cells; cell++) {
    const tile = board.tileAt(cell);
    const seenTile = seen(board, tile);
    const seenCell = seen(board, cell);
    const group = groupIn(view, tile === BLANK ? GROUPS : groupOf(shape, seenTile));
    cellAt(cell).tile = tileNumbered(tile);
    tileNumbered(tile).setGroup(view, group);
    if (tile === BLANK) continue;
    const rank = rankOf(shape, seenTile);
    group.pattern += entryAt(indexPart(shape, rank, rowOf[seenCell], columnOf[seenCell]));
    prepareSteps(board, shape, view, tile, rank, Direction.DOWN);
    prepareSteps(board, shape, view, tile, rank, Direction.RIGHT);
  }
  let total = 0;
  for (let group = 0; group < GROUPS; group++) {
    const entry = groupIn(view, group).pattern;
    const detours = detoursIn(byteOf(entry, tables), entry);
    groupIn(view, group).pattern = patternOf(entry, detours);
    total += detours;
  }
  return total;
}

/** Fills in a tile's steps between rows if `forward` is DOWN, or between columns if it is RIGHT. */
function prepareSteps(board: Board, shape: i32, view: i32, tile: i32, rank: i32, forward: Direction): void {
  const isVertical = forward === Direction.DOWN;
  const looksVertical = isVertical !== isTransposed;
  const home = <i32>(isVertical ? rowOf[tile] : columnOf[tile]);
  const lines = isVertical ? board.height : board.width;
  let before = 0;
  for (let line = 1; line < lines; line++) {
    const part = entryAt(indexPart(shape, rank, looksVertical ? line : 0, looksVertical ? 0 : line));
    // When the blank goes forward into `line`, the tile goes back out of it; and the other way round.
    putStep(moveKind(line - 1, forward), tile, view, before - part, home >= line);
    putStep(moveKind(line - 1, opposite(forward)), tile, view, part - before, home < line);
    before = part;
  }
}

function putStep(kind: i32, tile: i32, view: i32, change: i32, isAway: bool): void {
  const step = change - ((isAway ? 1 : 0) << DETOURS_SHIFT);
  tileNumbered(tile).setStep(view, kind, step);
}

/** A cell, or the tile whose home it is, as the view that is being prepared sees it. */
function seen(board: Board, cell: i32): i32 {
  return isTransposed ? <i32>columnOf[cell] * board.width + rowOf[cell] : cell;
}
