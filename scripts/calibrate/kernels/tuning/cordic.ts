// Sines and cosines by CORDIC: shifts by a variable.
import { Ints } from "../support";

const ANGLES = changetype<Ints>(
  memory.data<i32>([8192, 4836, 2555, 1297, 651, 326, 163, 81, 41, 20, 10, 5, 3, 1]),
);

export function run(): i32 {
  let hash = 0;
  for (let angle = -16000; angle < 16000; angle += 9) {
    let x = 39797;
    let y = 0;
    for (let i = 0, left = angle; i < 14; i++) {
      const dx = y >> i;
      const dy = x >> i;
      if (left >= 0) {
        x -= dx;
        y += dy;
        left -= ANGLES[i];
      } else {
        x += dx;
        y -= dy;
        left += ANGLES[i];
      }
    }
    hash = hash * 31 + (x ^ y);
  }
  return hash;
}
