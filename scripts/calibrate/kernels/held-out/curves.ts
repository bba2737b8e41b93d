// Draws cubic curves by halving them until they are flat, with eight coordinates as arguments.
import { digest, HEIGHT, lcd, WIDTH } from "../support";

function curve(ax: i32, ay: i32, bx: i32, by: i32, cx: i32, cy: i32, dx: i32, dy: i32): void {
  if (abs(ax - dx) + abs(ay - dy) + abs(bx - cx) + abs(by - cy) < 384) {
    lcd[(ay >> 8) * WIDTH + (ax >> 8)] = 0xffe0;
    return;
  }
  const abX = (ax + bx) >> 1;
  const abY = (ay + by) >> 1;
  const bcX = (bx + cx) >> 1;
  const bcY = (by + cy) >> 1;
  const cdX = (cx + dx) >> 1;
  const cdY = (cy + dy) >> 1;
  const leftX = (abX + bcX) >> 1;
  const leftY = (abY + bcY) >> 1;
  const rightX = (bcX + cdX) >> 1;
  const rightY = (bcY + cdY) >> 1;
  const x = (leftX + rightX) >> 1;
  const y = (leftY + rightY) >> 1;
  curve(ax, ay, abX, abY, leftX, leftY, x, y);
  curve(x, y, rightX, rightY, cdX, cdY, dx, dy);
}

export function run(): i32 {
  for (let i = 0; i < 16; i++) curve(0, i << 11, 44_000, 0, i << 10, 52_000, 44_000, 50_000 - (i << 11));
  return digest(lcd, WIDTH * HEIGHT);
}
