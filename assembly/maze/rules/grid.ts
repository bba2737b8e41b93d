import { reserve, reserveBytes } from "handset-sim/sdk";
import { ALL_WAYS, cellAt, columnOf, MAX_SIDE, STRAIGHT_WAYS, Ways } from "./direction";

export const enum Moves {
  /** Eight directions, squeezing between two walls if need be. */
  EIGHT,
  FOUR,
  /** Eight directions, but a diagonal needs floor on both sides. */
  EIGHT_STRICT,
}
export const MOVES_COUNT = 3;

/** What a cell holds. The low bit says "not done yet", the high bit "a search has been here". */
export const enum Mark {
  WALL,
  OPEN,
  /** A dead end, or a cell whose neighbours have all been looked at. */
  DONE,
  /** On the stack, or in the frontier. */
  ACTIVE,
}

const ROW_BYTES = MAX_SIDE / 4;
/** Wall above the first row and below the last, so that no neighbour needs a range check. */
const MARGIN = ROW_BYTES + 4;
const MARKS = reserveBytes(MARGIN + MAX_SIDE * ROW_BYTES + MARGIN) + MARGIN;

/** The bits of `marksAround` for the three neighbours to the west, and to the east. */
const WEST_SIDE = 0x0fc0;
const EAST_SIDE = 0xc00f;

/** Under strict moves, the directions that are allowed depend on the walls around a cell. */
const BY_CELL = -1;

/** The maze, at two bits a cell. Everything outside `width` and `height` is wall. */
@unmanaged
class Grid {
  width: i32;
  height: i32;
  moves: Moves;
  /** The directions that `moves` allows from any cell, or BY_CELL. */
  rule: Ways;
  start: i32;
  exit: i32;

  /** Makes it solid wall of a new size. */
  reset(width: i32, height: i32, moves: Moves): void {
    for (let row = 0; row < this.height; row++)
      memory.fill(MARKS + row * ROW_BYTES, 0, (this.width + 3) >> 2);
    this.width = width;
    this.height = height;
    this.moves = moves;
    this.rule = moves === Moves.EIGHT ? ALL_WAYS : moves === Moves.FOUR ? STRAIGHT_WAYS : BY_CELL;
  }

  /** Forgets the last search: every cell is WALL or OPEN again. */
  clearMarks(): void {
    for (let row = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column += 16) {
        const at = MARKS + (cellAt(row, column) >> 2);
        const marks = load<u32>(at);
        store<u32>(at, (marks | (marks >> 1)) & 0x55555555);
      }
    }
  }

  @inline markOf(cell: i32): Mark {
    return (<i32>load<u8>(MARKS + (cell >> 2)) >> ((cell & 3) << 1)) & 3;
  }

  /** This is like `markOf`, but takes any row and column at all. */
  @inline markAt(row: i32, column: i32): Mark {
    return <u32>(row | column) < <u32>MAX_SIDE ? this.markOf(cellAt(row, column)) : Mark.WALL;
  }

  @inline isWall(cell: i32): bool {
    return this.markOf(cell) === Mark.WALL;
  }

  @inline setMark(cell: i32, mark: Mark): void {
    const at = MARKS + (cell >> 2);
    const shift = (cell & 3) << 1;
    store<u8>(at, (<i32>load<u8>(at) & ~(3 << shift)) | (mark << shift));
  }

  /** Changes an OPEN cell to ACTIVE. */
  @inline activate(cell: i32): void {
    this.flip(cell, Mark.OPEN ^ Mark.ACTIVE);
  }

  /** The same for a cell that may be ACTIVE or DONE already. Says whether it was OPEN. */
  @inline tryActivate(cell: i32): bool {
    const at = MARKS + (cell >> 2);
    const marks = <i32>load<u8>(at);
    const visited = (Mark.OPEN ^ Mark.ACTIVE) << ((cell & 3) << 1);
    if (marks & visited) return false;
    store<u8>(at, marks | visited);
    return true;
  }

  /** Changes an ACTIVE cell to DONE. */
  @inline finish(cell: i32): void {
    this.flip(cell, Mark.ACTIVE ^ Mark.DONE);
  }

  /** Opens a run of cells in solid wall, one for each set bit. `first` is a multiple of four. */
  openCells(first: i32, bits: u32): void {
    for (let at = MARKS + (first >> 2); bits !== 0; bits >>= 4) {
      store<u8>(at++, (bits & 1) | ((bits & 2) << 1) | ((bits & 4) << 2) | ((bits & 8) << 3));
    }
  }

  /** The moves that the rules allow from `cell`. */
  ways(cell: i32): Ways {
    const around = this.marksAround(cell);
    return (around | (around >> 1)) & this.allowed(around, this.rule);
  }

  /** The moves to cells that no search has marked. A loop reads `rule` from the grid once, and passes it. */
  @inline openWays(cell: i32, rule: Ways): Ways {
    const around = this.marksAround(cell);
    return around & ~(around >> 1) & this.allowed(around, rule);
  }

  /** The moves to cells that are OPEN or ACTIVE, given the `marksAround` a cell. */
  @inline unfinishedWays(around: i32): Ways {
    return around & this.allowed(around, this.rule);
  }

  /** The directions of cells that are ACTIVE, given the `marksAround` a cell. */
  @inline activeWays(around: i32): Ways {
    return around & (around >> 1) & ALL_WAYS;
  }

  @inline private flip(cell: i32, bits: i32): void {
    const at = MARKS + (cell >> 2);
    store<u8>(at, <i32>load<u8>(at) ^ (bits << ((cell & 3) << 1)));
  }

  @inline private allowed(around: i32, rule: Ways): Ways {
    if (rule >= 0) return rule;
    // A strict diagonal needs floor in the two straight directions on either side of it.
    const floor = (around | (around >> 1)) & STRAIGHT_WAYS;
    return STRAIGHT_WAYS | ((floor << 2) & ((floor >> 2) | (floor << 14)));
  }

  /** The marks of all eight neighbours, in the order of the directions, read a row at a time. */
  @inline marksAround(cell: i32): i32 {
    const at = MARKS + ((cell >> 4) << 2);
    const shift = ((cell & 15) << 1) - 2;
    if (<u32>shift > 26) return inline.always(marksAcrossWords(cell));
    return inCompassOrder(
      load<i32>(at - ROW_BYTES) >> shift,
      load<i32>(at) >> shift,
      load<i32>(at, ROW_BYTES) >> shift,
    );
  }
}

/** The marks of the three cells below, turned round to run from east to west, and placed as directions 1 to 3. */
const BELOW = memory.data<u8>([
  0, 64, 128, 192, 16, 80, 144, 208, 32, 96, 160, 224, 48, 112, 176, 240, 4, 68, 132, 196, 20, 84, 148, 212,
  36, 100, 164, 228, 52, 116, 180, 244, 8, 72, 136, 200, 24, 88, 152, 216, 40, 104, 168, 232, 56, 120, 184,
  248, 12, 76, 140, 204, 28, 92, 156, 220, 44, 108, 172, 236, 60, 124, 188, 252,
]);

/** Each argument starts with the marks of three cells, from west to east. Only the low 16 bits mean anything. */
function inCompassOrder(above: i32, beside: i32, below: i32): i32 {
  return ((beside & 0x30) >> 4) | <i32>load<u8>(BELOW + (below & 0x3f)) | ((beside & 3) << 8) | (above << 10);
}

/** `marksAround` for a cell at either end of a 32-bit word, whose neighbours span two words. */
function marksAcrossWords(cell: i32): i32 {
  const at = MARKS + ((cell - 1) >> 2);
  const shift = ((cell - 1) & 3) << 1;
  const around = inCompassOrder(
    twoBytes(at - ROW_BYTES) >> shift,
    twoBytes(at) >> shift,
    twoBytes(at + ROW_BYTES) >> shift,
  );
  // In memory the end of one row touches the start of the next.
  if (columnOf(cell) === 0) return around & ~WEST_SIDE;
  return columnOf(cell) === MAX_SIDE - 1 ? around & ~EAST_SIDE : around;
}

function twoBytes(at: usize): i32 {
  return <i32>load<u8>(at) | ((<i32>load<u8>(at, 1)) << 8);
}

export const grid = reserve<Grid>();
