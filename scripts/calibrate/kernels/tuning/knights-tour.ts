// Counts a knight's paths on a small board, by backtracking.
import { Bytes, Cells } from "../support";

const SIDE = 5;
const visited = changetype<Bytes>(memory.data(SIDE * SIDE));
const across = changetype<Cells<i8>>(memory.data<i8>([1, 2, 2, 1, -1, -2, -2, -1]));

function paths(x: i32, y: i32, left: i32): i32 {
  if (left === 0) return 1;
  let count = 0;
  visited[y * SIDE + x] = 1;
  for (let move = 0; move < 8; move++) {
    const toX = x + across[move];
    const toY = y + across[(move + 2) & 7];
    if (toX < 0 || toX >= SIDE || toY < 0 || toY >= SIDE || visited[toY * SIDE + toX]) continue;
    count += paths(toX, toY, left - 1);
  }
  visited[y * SIDE + x] = 0;
  return count;
}

export function run(): i32 {
  return paths(0, 0, 9);
}
