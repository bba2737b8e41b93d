// Grains that fall, or slide to either side, in a grid of bytes.
import { Bytes, digest, scatter } from "../support";

const SIDE = 64;
const grid = changetype<Bytes>(memory.data(SIDE * SIDE));

function move(from: i32, to: i32): bool {
  if (grid[to] !== 0) return false;
  grid[to] = grid[from];
  grid[from] = 0;
  return true;
}

export function run(): i32 {
  scatter(grid, SIDE * SIDE, 1);
  let moves = 0;
  for (let step = 0; step < 12; step++) {
    const side = step & 1 ? 1 : -1;
    for (let y = SIDE - 2; y >= 0; y--) {
      for (let x = 1; x < SIDE - 1; x++) {
        const at = y * SIDE + x;
        if (grid[at] === 0) continue;
        if (move(at, at + SIDE) || move(at, at + SIDE + side) || move(at, at + SIDE - side)) moves++;
      }
    }
  }
  return moves + digest(grid, SIDE * SIDE);
}
