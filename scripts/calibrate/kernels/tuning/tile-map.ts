// Draws a scrolled map of four-bit tiles through a palette.
import { Bytes, digest, Halves, HEIGHT, lcd, scatter, WIDTH } from "../support";

const map = changetype<Bytes>(memory.data(32 * 32));
const patterns = changetype<Bytes>(memory.data(16 * 32));
const palette = changetype<Halves>(memory.data(16 * 2, 4));

function drawTile(tile: i32, left: i32, top: i32): void {
  for (let y = 0; y < 8; y++) {
    const line = (top + y) * WIDTH + left;
    for (let x = 0; x < 4; x++) {
      const pair = patterns[tile * 32 + y * 4 + x];
      lcd[line + x * 2] = palette[pair & 15];
      lcd[line + x * 2 + 1] = palette[pair >> 4];
    }
  }
}

export function run(): i32 {
  scatter(map, 32 * 32, 15);
  scatter(patterns, 16 * 32, 255);
  scatter(palette, 16, 0xffff);
  for (let scroll = 0; scroll < 3; scroll++) {
    for (let row = 0; row < HEIGHT / 8; row++) {
      for (let column = 0; column < WIDTH / 8; column++) {
        drawTile(map[row * 32 + ((column + scroll) & 31)], column * 8, row * 8);
      }
    }
  }
  return digest(lcd, WIDTH * HEIGHT);
}
