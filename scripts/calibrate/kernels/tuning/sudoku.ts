// Fills sudoku grids by backtracking, with a bit mask for each row, column and box.
import { Bytes, digest, Halves } from "../support";

const cells = changetype<Bytes>(memory.data(81));
const used = changetype<Halves>(memory.data(27 * 2, 4));

function toggle(row: i32, column: i32, box: i32, bit: u16): void {
  used[row] ^= bit;
  used[9 + column] ^= bit;
  used[18 + box] ^= bit;
}

function fill(cell: i32, first: i32): bool {
  if (cell === 81) return true;
  const row = cell / 9;
  const column = cell % 9;
  const box = (row / 3) * 3 + column / 3;
  for (let i = 0; i < 9; i++) {
    const digit = i + first < 9 ? i + first : i + first - 9;
    const bit = (<u16>1) << (<u16>digit);
    if ((used[row] | used[9 + column] | used[18 + box]) & bit) continue;
    toggle(row, column, box, bit);
    cells[cell] = <u8>digit;
    if (fill(cell + 1, first)) return true;
    toggle(row, column, box, bit);
  }
  return false;
}

export function run(): i32 {
  let hash = 0;
  for (let first = 0; first < 9; first++) {
    for (let i = 0; i < 27; i++) used[i] = 0;
    fill(0, first);
    hash += digest(cells, 81);
  }
  return hash;
}
