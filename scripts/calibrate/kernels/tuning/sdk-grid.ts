// Lays mines with the SDK's random numbers, and counts their neighbours in its packed grids.
import { Grid, Random, reserve } from "handset-sim/sdk";

const SIDE = 36;
const mines = Grid.reserve(SIDE, SIDE, 1);
const counts = Grid.reserve(SIDE, SIDE, 4);
const random = reserve<Random>();

export function run(): i32 {
  random.setSeed(11);
  for (let i = 0; i < 300; i++) mines.set(random.nextInt(SIDE), random.nextInt(SIDE), 1);
  let hash = 0;
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      let near = 0;
      for (let row = y - 1; row <= y + 1; row++) {
        for (let column = x - 1; column <= x + 1; column++) {
          if (mines.contains(column, row)) near += mines.get(column, row);
        }
      }
      counts.set(x, y, near);
      hash = hash * 5 + counts.get(x, y);
    }
  }
  return hash;
}
