// Birds that steer towards their neighbours, and away from the nearest.
import { digest, Ints, scatter } from "../support";

const BIRDS = 64;
const birds = changetype<Ints>(memory.data(BIRDS * 16, 4));

function steer(bird: i32): void {
  const x = birds[bird];
  const y = birds[bird + 1];
  let near = 1;
  let towardsX = 0;
  let towardsY = 0;
  let alongX = 0;
  let alongY = 0;
  let awayX = 0;
  let awayY = 0;
  for (let other = 0; other < BIRDS * 4; other += 4) {
    const dx = birds[other] - x;
    const dy = birds[other + 1] - y;
    const distance = dx * dx + dy * dy;
    if (other === bird || distance > 160_000) continue;
    near++;
    towardsX += dx;
    towardsY += dy;
    alongX += birds[other + 2];
    alongY += birds[other + 3];
    if (distance < 10_000) {
      awayX -= dx;
      awayY -= dy;
    }
  }
  birds[bird + 2] = ((towardsX + alongX) / near + awayX) >> 4;
  birds[bird + 3] = ((towardsY + alongY) / near + awayY) >> 4;
  birds[bird] = (x + birds[bird + 2]) & 1023;
  birds[bird + 1] = (y + birds[bird + 3]) & 1023;
}

export function run(): i32 {
  scatter(birds, BIRDS * 4, 1023);
  for (let step = 0; step < 5 * BIRDS; step++) steer((step % BIRDS) * 4);
  return digest(birds, BIRDS * 4);
}
