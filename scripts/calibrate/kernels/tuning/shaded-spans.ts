// Fills the screen with colours that are interpolated across and down, behind a row of depths.
import { digest, Halves, HEIGHT, lcd, scatter, WIDTH } from "../support";

const depths = changetype<Halves>(memory.data(WIDTH * 2, 2));

function span(y: i32, red: i32, green: i32, blue: i32, depth: i32, slope: i32): void {
  const redStep = (0x1f00 - red) / WIDTH;
  const greenStep = (0x3f00 - green) / WIDTH;
  const blueStep = -blue / WIDTH;
  for (let x = 0; x < WIDTH; x++) {
    if (depth < <i32>depths[x]) {
      lcd[y * WIDTH + x] = <u16>(((red >> 8) << 11) | ((green >> 8) << 5) | (blue >> 8));
    }
    red += redStep;
    green += greenStep;
    blue += blueStep;
    depth += slope;
  }
}

export function run(): i32 {
  scatter(depths, WIDTH, 0xffff);
  for (let y = 0; y < HEIGHT; y++) span(y, y * 30, y * 70, 0x1f00 - y * 20, y * 100, y - 60);
  return digest(lcd, WIDTH * HEIGHT);
}
