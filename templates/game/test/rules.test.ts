import { Handset } from "handset-sim";
import { expect, test } from "vitest";

const PROJECT = new URL("..", import.meta.url);
const BUILD_TIME_MS = 60_000;

test("a star that reaches the ground costs a life", { timeout: BUILD_TIME_MS }, async () => {
  const handset = await Handset.load(PROJECT, { entry: "src/test-entry.ts" });
  handset.setVariable("game", { basketX: 20, lives: 3 });
  handset.setVariable("starX[0]", 150).setVariable("starY[0]", 183);
  handset.call("step", 0);
  expect(handset.variable("game")).toEqual({ basketX: 20, score: 0, lives: 2 });
});
