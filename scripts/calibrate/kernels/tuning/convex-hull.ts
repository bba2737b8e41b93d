// Wraps a set of points, one edge at a time.
import { Ints, scatter } from "../support";

const POINTS = 1200;
const coordinates = changetype<Ints>(memory.data(POINTS * 8, 4));

function turn(a: i32, b: i32, c: i32): i32 {
  const x = coordinates[2 * a];
  const y = coordinates[2 * a + 1];
  return (
    (coordinates[2 * b] - x) * (coordinates[2 * c + 1] - y) -
    (coordinates[2 * b + 1] - y) * (coordinates[2 * c] - x)
  );
}

export function boot(): void {
  scatter(coordinates, POINTS * 2, 0x3fff);
}

export function run(): i32 {
  let first = 0;
  for (let i = 1; i < POINTS; i++) if (coordinates[2 * i] < coordinates[2 * first]) first = i;
  let corners = 0;
  let at = first;
  do {
    let best = at === 0 ? 1 : 0;
    for (let i = 0; i < POINTS; i++) if (turn(at, best, i) < 0) best = i;
    at = best;
  } while (++corners < 40 && at !== first);
  return corners;
}
