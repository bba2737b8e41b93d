// Finds runs of three equal gems, removes them, and lets the rest fall.
import { Bytes, next, scatter } from "../support";

const SIDE = 10;
const gems = changetype<Bytes>(memory.data(SIDE * SIDE));
const marks = changetype<Bytes>(memory.data(SIDE * SIDE));
let seed = 99;

function mark(at: i32, step: i32): i32 {
  if (gems[at] !== gems[at + step] || gems[at] !== gems[at + 2 * step]) return 0;
  for (let i = 0; i < 3; i++) marks[at + i * step] = 1;
  return 1;
}

function drop(column: i32): void {
  let to = SIDE * (SIDE - 1) + column;
  for (let from = to; from >= 0; from -= SIDE) {
    if (marks[from] === 0) {
      gems[to] = gems[from];
      to -= SIDE;
    }
    marks[from] = 0;
  }
  for (; to >= 0; to -= SIDE) {
    seed = next(seed);
    gems[to] = <u8>(seed & 3);
  }
}

export function run(): i32 {
  scatter(gems, SIDE * SIDE, 3);
  let score = 0;
  for (let turn = 0; turn < 100; turn++) {
    for (let line = 0; line < SIDE; line++) {
      for (let i = 0; i < SIDE - 2; i++) score += mark(line * SIDE + i, 1) + mark(i * SIDE + line, SIDE);
    }
    for (let column = 0; column < SIDE; column++) drop(column);
    gems[turn] = gems[(turn + 1) % (SIDE * SIDE)];
  }
  return score;
}
