import { readFileSync } from "node:fs";
import { Handset } from "handset-sim";
import { beforeAll, expect, test } from "vitest";

const PROJECT = new URL("..", import.meta.url);
const KEYS = readFileSync(new URL("../keys/play.keys", import.meta.url), "utf8");
const BUILD_TIME_MS = 60_000;

// Loading a project's folder builds it first, if anything has changed.
beforeAll(() => Handset.load(PROJECT), BUILD_TIME_MS);

test("a red apple scores one, and a gold one five", async () => {
  const handset = (await Handset.load(PROJECT)).play(KEYS);
  expect(handset.call("score").result).toBe(4 + 5);
  handset.expectScreen(new URL("golden/snake.png", import.meta.url));
});

test("the snake cannot reverse, and stops at the wall", async () => {
  const handset = (await Handset.load(PROJECT)).press("5", "left").run(100);
  expect(handset.call("head").result).toBe(2 * 16 + 15);
});

test("the best score outlives power-off", async () => {
  const { store } = (await Handset.load(PROJECT)).play(KEYS);
  const handset = (await Handset.load(PROJECT, { store })).run();
  handset.expectScreen(new URL("golden/best.png", import.meta.url));
});
