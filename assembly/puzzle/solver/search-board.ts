// The board as the search with tables holds it. Cells point at tiles, and tiles at their groups, so that a move
// finds all that it needs with a few loads.
import { GROUPS, MAX_AUTOMATON_BYTES, MOVE_KINDS } from "../tables/layout";
import { workspace } from "./workspace";

// The two views of a board (see estimate.ts), in the order in which a move is tested in them.
export const FIRST = 0;
export const SECOND = 1;

/** The blank is not recorded: its cell keeps a stale tile. */
@unmanaged
export class Cell {
  tile: Tile;
}

/** One group of tiles in one view. */
@unmanaged
export class Group {
  pattern: i32;
}

/** What one kind of move adds to the patterns of a tile's groups. */
@unmanaged
class Steps {
  first: i32;
  second: i32;
}

/** The fields are followed by the steps for each kind of move. */
@unmanaged
export class Tile {
  firstGroup: Group;
  secondGroup: Group;

  stepsAt(offset: i32): Steps {
    return changetype<Steps>(changetype<usize>(this) + offset + offsetof<Tile>());
  }

  setGroup(view: i32, group: Group): void {
    if (view === FIRST) this.firstGroup = group;
    else this.secondGroup = group;
  }

  setStep(view: i32, kind: i32, step: i32): void {
    const steps = this.stepsAt(kind * STEPS_BYTES);
    if (view === FIRST) steps.first = step;
    else steps.second = step;
  }
}

const CELLS = 16;
const WORD = 4;
const STEPS_BYTES = 2 * WORD;
const TILE_BYTES = 2 * WORD + MOVE_KINDS * STEPS_BYTES;
/** The blank has a group of its own after the others, which no table describes. */
const GROUPS_IN_VIEW = GROUPS + 1;

const cells = workspace + MAX_AUTOMATON_BYTES;
const groups = cells + CELLS * WORD;
const tiles = groups + 2 * GROUPS_IN_VIEW * WORD;
/** Where the part of the workspace that the board uses ends. */
export const boardEnd = tiles + CELLS * TILE_BYTES;

export function cellAt(cell: i32): Cell {
  return changetype<Cell>(cells + cell * WORD);
}

export function groupIn(view: i32, group: i32): Group {
  return changetype<Group>(groups + (view * GROUPS_IN_VIEW + group) * WORD);
}

export function tileNumbered(tile: i32): Tile {
  return changetype<Tile>(tiles + tile * TILE_BYTES);
}
