// Finds the nearest of 16 colours for each pixel.
import { Bytes, digest, Halves, scatter } from "../support";

const PIXELS = 1800;
const pixels = changetype<Halves>(memory.data(PIXELS * 2, 2));
const palette = changetype<Bytes>(memory.data(16 * 3));
const indexes = changetype<Bytes>(memory.data(PIXELS));

export function boot(): void {
  scatter(pixels, PIXELS, 0xffff);
  scatter(palette, 16 * 3, 63);
}

export function run(): i32 {
  for (let i = 0; i < PIXELS; i++) {
    const pixel: i32 = pixels[i];
    let least = i32.MAX_VALUE;
    for (let entry = 0; entry < 16; entry++) {
      const red = ((pixel >> 11) << 1) - palette[3 * entry];
      const green = ((pixel >> 5) & 63) - palette[3 * entry + 1];
      const blue = ((pixel & 31) << 1) - palette[3 * entry + 2];
      const distance = 2 * red * red + 4 * green * green + blue * blue;
      if (distance < least) {
        least = distance;
        indexes[i] = <u8>entry;
      }
    }
  }
  return digest(indexes, PIXELS);
}
