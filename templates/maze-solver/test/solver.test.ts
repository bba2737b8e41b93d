import { readFileSync } from "node:fs";
import { Handset } from "handset-sim";
import { expect, test } from "vitest";

const PROJECT = new URL("..", import.meta.url);
const MAZE = readFileSync(new URL("../maze.txt", import.meta.url));
const BUILD_TIME_MS = 60_000;

test("it finds a way from the start to the exit", { timeout: BUILD_TIME_MS }, async () => {
  const handset = await Handset.load(PROJECT, { open: MAZE });
  expect(handset.call("solve").result).toBe(1);

  const path: string[] = [];
  for (let cell = handset.call("nextCell").result; cell >= 0; cell = handset.call("nextCell").result) {
    path.push(`${cell >> 8}:${cell & 0xff}`);
  }
  // A path may be given in either order.
  expect(new Set([path[0], path.at(-1)])).toEqual(new Set(["1:1", "19:19"]));
});
