// The tests that are too long for the tutorial. Those that it shows run in commands.test.ts.
import { Handset } from "handset-sim";
import { expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { readManifest } from "../../host/toolchain/project/manifest.js";

const SNAKE = packagePath("examples", "snake");
const [COLUMNS, ROWS] = [16, 15];
const START = 2 * COLUMNS + 4;

const headOf = (handset) => handset.call("head").result;
const crashed = (handset) => handset.sounds.some((sound) => !("note" in sound));

/** A tour of every cell: down and up the columns, and home along the top row. */
function tourKey(cell) {
  const [x, y] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
  if (y === 0) return x === 0 ? "down" : "left";
  if (x % 2 === 0) return y === ROWS - 1 ? "right" : "down";
  return y === 1 && x < COLUMNS - 1 ? "right" : "up";
}

test("two quick presses make a U-turn, and the head may follow the tail", async () => {
  const handset = (await Handset.load(SNAKE)).play("5 +down +left -down -left wait:8");
  expect(headOf(handset)).toBe(START + COLUMNS - 1);
  expect(headOf(handset.play("up wait:3"))).toBe(START - 1);
  expect(crashed(handset)).toBe(false);
});

test("a pause holds the snake, and a crash leads to a new game", async () => {
  const handset = (await Handset.load(SNAKE)).press("5", "5", "down").run(100);
  expect(headOf(handset)).toBe(START);
  expect(crashed(handset.press("5").run(100))).toBe(true);
  expect(headOf(handset.press("5"))).toBe(START);
});

test("the field can be filled, within the budgets", async () => {
  const handset = (await Handset.load(SNAKE)).press("5");
  // The snake moves at least every five frames, until the game ends.
  for (let last = -1; last !== headOf(handset); ) {
    last = headOf(handset);
    for (let i = 0; i < 3 && last === headOf(handset); i++) handset.press(tourKey(last));
  }
  expect(crashed(handset)).toBe(false);
  expect(handset.call("score").result).toBeGreaterThanOrEqual(COLUMNS * ROWS - 4);
  handset.expectScreen(new URL("golden/snake-won.png", import.meta.url));
  const { budgets } = readManifest(SNAKE);
  const { cycles, memory } = handset.measurements();
  expect(cycles.frameMax).toBeLessThanOrEqual(budgets.frameCycles);
  expect(memory.stackPeak).toBeLessThanOrEqual(budgets.stack);
});
