// A cell is `row << 8 | column`, so it fits a u16, and a move in any direction adds a fixed number to it.

export const MAX_SIDE = 256;

/** Directions are numbered clockwise from 0, which is east. The odd ones are diagonal. */
export const DIRECTIONS = 8;

const STEPS = memory.data<i32>([1, 257, 256, 255, -1, -257, -256, -255]);

export function cellAt(row: i32, column: i32): i32 {
  return (row << 8) | column;
}

export function rowOf(cell: i32): i32 {
  return cell >> 8;
}

export function columnOf(cell: i32): i32 {
  return cell & 0xff;
}

/** The cell that a move leads to. Whether the move is allowed is for `maze.canMove` to say. */
export function neighbour(cell: i32, direction: i32): i32 {
  return cell + load<i32>(STEPS + ((direction & 7) << 2));
}
