// Shaded triangles, filled a span at a time.
import { digest, HEIGHT, lcd, next, WIDTH } from "../support";

function span(y: i32, from: i32, to: i32, shade: i32): void {
  if (y < 0 || y >= HEIGHT) return;
  const last = min(WIDTH - 1, max(from, to) >> 8);
  for (let x = max(0, min(from, to) >> 8); x <= last; x++, shade += 40) {
    const level = (shade >> 8) & 31;
    lcd[y * WIDTH + x] = <u16>((level << 11) | (level << 6) | level);
  }
}

function triangle(x0: i32, y0: i32, x1: i32, y1: i32, x2: i32, y2: i32): void {
  const long = ((x2 - x0) << 8) / (y2 - y0);
  let short = ((x1 - x0) << 8) / (y1 - y0);
  for (let y = y0, a = x0 << 8, b = a; y < y2; y++, a += long, b += short) {
    if (y === y1) short = ((x2 - x1) << 8) / (y2 - y1);
    span(y, a, b, y << 6);
  }
}

export function run(): i32 {
  let state = 89;
  for (let i = 0; i < 70; i++) {
    state = next(state);
    const top = (state & 127) - 10;
    const middle = top + 1 + ((state >> 7) & 31);
    triangle((state >> 12) & 127, top, (state >> 19) & 255, middle, (state >> 24) & 127, middle + 30);
  }
  return digest(lcd, WIDTH * HEIGHT);
}
