// A runner who falls, jumps and turns round on a map of tiles, with the state in globals.
import { Bytes, scatter } from "../support";

const COLUMNS = 64;
const ROWS = 24;
const tiles = changetype<Bytes>(memory.data(COLUMNS * ROWS));
let x = 40 << 8;
let y = 0;
let speedX = 300;
let speedY = 0;
let coins = 0;

function tileAt(left: i32, top: i32): i32 {
  const column = left >> 11;
  const row = top >> 11;
  if (column < 0 || column >= COLUMNS || row >= ROWS) return 0;
  return row < 0 ? 1 : tiles[row * COLUMNS + column];
}

function advance(frame: i32): void {
  if (tileAt(x + speedX, y) === 0) speedX = -speedX;
  else x += speedX;
  speedY = min(speedY + 60, 1500);
  if (tileAt(x, y + speedY) !== 0) y += speedY;
  else speedY = speedY > 0 && (frame & 3) === 0 ? -1100 : 0;
  if (tileAt(x, y) === 7) coins++;
}

export function run(): i32 {
  scatter(tiles, COLUMNS * ROWS, 15);
  for (let frame = 0; frame < 9000; frame++) advance(frame);
  return x + y + coins;
}
