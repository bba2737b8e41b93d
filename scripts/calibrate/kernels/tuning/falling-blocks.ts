// Drops pieces into a well of cells and clears the full rows.
import { Bytes, digest, Halves, next } from "../support";

const COLUMNS = 10;
const ROWS = 20;
const well = changetype<Bytes>(memory.data(COLUMNS * ROWS));
const SHAPES = changetype<Halves>(memory.data<u16>([0xf, 0x33, 0x27, 0x63, 0x36, 0x17, 0x47, 0x1111]));

function fits(shape: i32, left: i32, top: i32): bool {
  for (let i = 0; i < 16; i++) {
    if (((shape >> i) & 1) === 0) continue;
    const x = left + (i & 3);
    const y = top + (i >> 2);
    if (x >= COLUMNS || y >= ROWS || well[y * COLUMNS + x] !== 0) return false;
  }
  return true;
}

function clearRows(): i32 {
  let cleared = 0;
  for (let y = 0; y < ROWS; y++) {
    let filled = 0;
    for (let x = 0; x < COLUMNS; x++) if (well[y * COLUMNS + x] !== 0) filled++;
    if (filled < 7) continue;
    memory.copy(well.address(COLUMNS), well.address(0), y * COLUMNS);
    memory.fill(well.address(0), 0, COLUMNS);
    cleared++;
  }
  return cleared;
}

export function run(): i32 {
  let state = 83;
  let score = 0;
  for (let piece = 0; piece < 200; piece++) {
    state = next(state);
    const shape = <i32>SHAPES[state & 7];
    const left = (state >> 8) & 7;
    let top = 0;
    while (fits(shape, left, top + 1)) top++;
    if (top === 0) memory.fill(well.address(0), 0, COLUMNS * ROWS);
    for (let i = 0; i < 16; i++) if ((shape >> i) & 1) well[(top + (i >> 2)) * COLUMNS + left + (i & 3)] = 1;
    score += clearRows();
  }
  return score + digest(well, COLUMNS * ROWS);
}
