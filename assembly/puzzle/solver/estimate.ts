// The lower bound on the moves left: the Manhattan distance, plus the detours that the three pattern tables
// prove. A square board mirrored in its diagonal is just as far from the goal, so the tables are consulted
// for both views and the larger answer counts. Everything is kept so that a move updates it in a few cycles.
import { PATTERNS } from "handset-sim/flash";
import { flashRead8, IntArray, reserveBytes } from "handset-sim/sdk";
import { Board, DIRECTIONS, Direction, NOWHERE } from "../rules/board";
import {
  EDGE_MOVE,
  EDGE_MOVE_SHIFT,
  ENTRIES_PER_BYTE,
  firstEntryOf,
  GROUPS,
  groupOf,
  moveNumber,
  shiftOf,
} from "../tables/layout";
import { Node, PATTERNS_AT } from "./node";

export const DIRECT = 0;
export const MIRRORED = 1;

// A pattern is one word for a group in a view: the number of its entry in flash, above that entry's detours.
// A step is the word that a move adds to the pattern of its tile: the change of entry; a 1 on top of the
// detours if the tile comes nearer home; and, lowest, the slot in the node where that pattern is kept.
const ENTRY_SHIFT = 9;
/** Scores are kept shifted as detours are, which saves shifting them back. */
export const SCORE_SHIFT = 6;
const DETOURS_AND_NEARER = 7 << SCORE_SHIFT;
const SLOT = 0x3f;

/** What one move of one tile does to each view. */
@unmanaged
export class Steps {
  direct: i32;
  mirrored: i32;
}
export const STEPS_BYTES = 8;
const stepTable = reserveBytes(EDGE_MOVE + (1 << EDGE_MOVE_SHIFT));

/** `tileOffset` is the tile times STEPS_BYTES. */
export function stepsFor(edge: i32, tileOffset: i32): Steps {
  return changetype<Steps>(stepTable + (edge & EDGE_MOVE) + tileOffset);
}

export function slotOf(step: i32): i32 {
  return step & SLOT;
}

export function detoursOf(pattern: i32): i32 {
  return (flashRead8(pattern >>> (ENTRY_SHIFT + 2)) >> ((pattern >> (ENTRY_SHIFT - 1)) & 6)) & 3;
}

/** A pattern to which a step was added, with the detours of its new entry. */
export function settled(stepped: i32, detours: i32): i32 {
  return (stepped & (-1 << ENTRY_SHIFT)) | (detours << SCORE_SHIFT);
}

/**
 * A view's score is its detours less the moves so far that brought a tile nearer home, so that its estimate
 * is the first board's Manhattan distance + depth + 2 * score.
 */
export function scoreAfter(score: i32, stepped: i32, detours: i32): i32 {
  return score + (detours << SCORE_SHIFT) - (stepped & DETOURS_AND_NEARER);
}

// Worked out once a search, because dividing is slow.
const rowOf = IntArray.reserve<u8>(16);
const columnOf = IntArray.reserve<u8>(16);
const slotOfTile = IntArray.reserve<u8>(16);
const shiftOfTile = IntArray.reserve<u8>(16);

/** Gives `node` the patterns of `board` in a view, and returns its score. */
export function prepareView(node: Node, board: Board, shape: i32, view: i32): i32 {
  for (let cell = 0; cell < board.cells; cell++) {
    rowOf[cell] = <u8>(cell / board.width);
    columnOf[cell] = <u8>(cell % board.width);
  }
  for (let group = 0; group < GROUPS; group++) {
    const firstEntry = PATTERNS * ENTRIES_PER_BYTE + firstEntryOf(shape, group);
    node.putPattern(slotFor(view, group), firstEntry << ENTRY_SHIFT);
  }
  for (let tile = 1; tile < board.cells; tile++) {
    const slot = slotFor(view, groupOf(shape, seenIn(view, board, tile)));
    const shift = shiftOf(shape, seenIn(view, board, tile)) + ENTRY_SHIFT;
    node.putPattern(slot, node.patternIn(slot) + (seenIn(view, board, board.cellOf(tile)) << shift));
    slotOfTile[tile] = <u8>slot;
    shiftOfTile[tile] = <u8>shift;
  }
  for (let blank = 0; blank < board.cells; blank++) {
    for (let direction = 0; direction < DIRECTIONS; direction++) prepareSteps(board, view, blank, direction);
  }
  let score = 0;
  for (let group = 0; group < GROUPS; group++) {
    const pattern = node.patternIn(slotFor(view, group));
    node.putPattern(slotFor(view, group), settled(pattern, detoursOf(pattern)));
    score += detoursOf(pattern) << SCORE_SHIFT;
  }
  return score;
}

function prepareSteps(board: Board, view: i32, blank: i32, direction: Direction): void {
  const from = board.beside(blank, direction);
  if (from === NOWHERE) return;
  const change = seenIn(view, board, blank) - seenIn(view, board, from);
  const lineOf = direction <= Direction.UP ? rowOf : columnOf;
  const line = <i32>lineOf[from];
  const heading = <i32>lineOf[blank] - line;
  for (let tile = 1; tile < board.cells; tile++) {
    const nearer = (<i32>lineOf[tile] - line) * heading > 0 ? 1 : 0;
    const step = (change << shiftOfTile[tile]) | (nearer << SCORE_SHIFT) | slotOfTile[tile];
    const steps = stepsFor(moveNumber(blank, direction) << EDGE_MOVE_SHIFT, tile * STEPS_BYTES);
    if (view === DIRECT) steps.direct = step;
    else steps.mirrored = step;
  }
}

function slotFor(view: i32, group: i32): i32 {
  return PATTERNS_AT + (view * GROUPS + group) * 4;
}

/** A cell, or the tile whose home it is, as a view sees it. An oblong board has no mirror: its views are the same. */
function seenIn(view: i32, board: Board, cell: i32): i32 {
  return view === MIRRORED && board.width === board.height
    ? <i32>columnOf[cell] * board.width + rowOf[cell]
    : cell;
}
