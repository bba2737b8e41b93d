// Floyd and Steinberg's error diffusion, from greys to black and white.
import { Bytes, Cells, digest, lcd, scatter, WIDTH } from "../support";

const ROWS = 110;
const greys = changetype<Bytes>(memory.data(WIDTH * ROWS));
const errors = changetype<Cells<i16>>(memory.data(2 * (WIDTH + 2) * 2, 4));

export function boot(): void {
  scatter(greys, WIDTH * ROWS, 255);
}

export function run(): i32 {
  for (let y = 0; y < ROWS; y++) {
    const here = (y & 1) * (WIDTH + 2) + 1;
    const below = WIDTH + 4 - here;
    for (let x = 0; x < WIDTH; x++) {
      const wanted = <i32>greys[y * WIDTH + x] + (errors[here + x] >> 4);
      const error = wanted < 128 ? wanted : wanted - 255;
      lcd[y * WIDTH + x] = wanted < 128 ? 0 : 0xffff;
      errors[here + x] = 0;
      errors[here + x + 1] += <i16>(error * 7);
      errors[below + x - 1] += <i16>(error * 3);
      errors[below + x] += <i16>(error * 5);
      errors[below + x + 1] += <i16>error;
    }
  }
  return digest(lcd, WIDTH * ROWS);
}
