import { readFileSync } from "node:fs";
import { Handset } from "handset-sim";
import { expect, test } from "vitest";

// Loading a project's folder builds it first, if anything has changed.
const PROJECT = new URL("..", import.meta.url);
const KEYS = readFileSync(new URL("../keys/play.keys", import.meta.url), "utf8");
const BUILD_TIME_MS = 60_000;

test("the key script catches three stars", { timeout: BUILD_TIME_MS }, async () => {
  const handset = await Handset.load(PROJECT);
  handset.play(KEYS);
  expect(handset.call("score").result).toBe(3);
  expect(handset.measurements().overruns).toBe(0);
  handset.expectScreen(new URL("golden/play.png", import.meta.url));
});

test("a game that is left alone ends, and is saved", { timeout: BUILD_TIME_MS }, async () => {
  const handset = await Handset.load(PROJECT);
  handset.press("5").run(500);
  expect(handset.store).not.toHaveLength(0);
});
