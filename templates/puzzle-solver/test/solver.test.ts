import { readFileSync } from "node:fs";
import { Handset } from "handset-sim";
import { expect, test } from "vitest";

const PROJECT = new URL("..", import.meta.url);
const BOARD = readFileSync(new URL("../board.txt", import.meta.url));
const BUILD_TIME_MS = 60_000;

test("it solves one of the hardest 3x3 boards in the fewest moves", { timeout: BUILD_TIME_MS }, async () => {
  const handset = await Handset.load(PROJECT, { open: BOARD });
  expect(handset.call("solve").result).toBe(1);

  let moves = 0;
  while (handset.call("nextMove").result >= 0) moves++;
  expect(moves).toBe(31);
});
