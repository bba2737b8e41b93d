// Walks a ray through a grid for each column of the screen, and draws the wall that it meets.
import { Bytes, digest, HEIGHT, lcd, scatter, WIDTH } from "../support";

const SIDE = 32;
const map = changetype<Bytes>(memory.data(SIDE * SIDE));

function distanceAlong(rayX: i32, rayY: i32): i32 {
  const deltaX = (1 << 18) / max(1, abs(rayX));
  const deltaY = (1 << 18) / max(1, abs(rayY));
  let nextX = deltaX >> 1;
  let nextY = deltaY >> 1;
  let x = SIDE / 2;
  let y = SIDE / 2;
  let distance = 0;
  do {
    if (nextX < nextY) {
      distance = nextX;
      nextX += deltaX;
      x += rayX < 0 ? -1 : 1;
    } else {
      distance = nextY;
      nextY += deltaY;
      y += rayY < 0 ? -1 : 1;
    }
  } while (x > 0 && y > 0 && x < SIDE - 1 && y < SIDE - 1 && map[y * SIDE + x] !== 0);
  return distance;
}

export function run(): i32 {
  scatter(map, SIDE * SIDE, 15);
  for (let view = 0; view < 8; view++) {
    for (let column = 0; column < WIDTH; column++) {
      const distance = distanceAlong(view & 1 ? 900 : -900, column * 8 - 1500 + view * 200);
      const half = min(HEIGHT / 2, 30000 / (distance + 1));
      for (let y = HEIGHT / 2 - half; y < HEIGHT / 2 + half; y++) lcd[y * WIDTH + column] = <u16>distance;
    }
  }
  return digest(lcd, WIDTH * HEIGHT);
}
