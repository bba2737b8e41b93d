import { readFileSync } from "node:fs";
import { Handset } from "handset-sim";
import { beforeAll, expect, test } from "vitest";

const PROJECT = new URL("..", import.meta.url);
const KEYS = readFileSync(new URL("../keys/play.keys", import.meta.url), "utf8");
const BUILD_TIME_MS = 60_000;

const golden = (name: string) => new URL(`golden/${name}.png`, import.meta.url);

// Loading a project's folder builds it first, if anything has changed.
beforeAll(() => Handset.load(PROJECT), BUILD_TIME_MS);

test("the fox stands on the ground, and a jump clears three tiles", async () => {
  const handset = (await Handset.load(PROJECT)).play("5 wait:5");
  const floor = handset.call("foxY").result;
  handset.expectScreen(golden("start"));
  expect(floor - handset.play("5 wait:9").call("foxY").result).toBeGreaterThanOrEqual(3 * 16);
  expect(handset.run(20).call("foxY").result).toBe(floor);
});

test("each fall into the water costs a life", async () => {
  const handset = (await Handset.load(PROJECT)).play("5 +right");
  const lives = [1, 2, 3].map(() => handset.run(80).call("livesLeft").result);
  expect(lives).toEqual([2, 1, 0]);
});

test("the flag can be reached, and the name and score outlive power-off", async () => {
  const winner = (await Handset.load(PROJECT)).play(KEYS);
  expect(winner.call("livesLeft").result).toBe(3);
  const loser = (await Handset.load(PROJECT, { store: winner.store })).play("5 +right wait:300");
  loser.expectScreen(golden("scores"));
});

test("the scores can be seen from the title, and left again", async () => {
  const handset = (await Handset.load(PROJECT)).play("soft2").expectScreen(golden("no-scores"));
  handset.play("soft2 wait:500").expectScreen(golden("title"));
});

test("a pause holds the fox in the air, and costs no bonus", async () => {
  const handset = (await Handset.load(PROJECT)).play("5 wait:5 5 wait:3 soft2");
  const state = () => [handset.call("foxY").result, handset.variable("frames")];
  const paused = state();
  handset.run(100).expectScreen(golden("paused"));
  expect(state()).toEqual(paused);
  handset.play("soft2");
  expect(state()).not.toEqual(paused);
});

test("a win shows its bonus and how to type, and a name of spaces becomes Fox", async () => {
  const [run] = KEYS.split("// Type");
  const handset = (await Handset.load(PROJECT)).play(`${run} -right wait:45`).expectScreen(golden("name"));
  expect(handset.play("0 wait:30 0 soft1").variable("records.best[0].name")).toBe("Fox");
});
