import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, it } from "vitest";
import { Handset, InputError } from "../../host/index.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";

const project = tempDir({
  "handset.json": JSON.stringify({
    format: 1,
    id: "demo",
    title: "Demo",
    entry: "src/main.ts",
    flash: { TABLE: "table.bin" },
  }),
  "table.bin": Uint8Array.of(7, 8, 9),
  "src/main.ts": `import { speed } from "./rules";
export function tick(): void { assert(speed() > 0); }`,
  "src/rules.ts": `import { TABLE } from "handset-sim/flash";
import { flashRead8, Grid, IntArray, reserve, Stack } from "handset-sim/sdk";
export enum Mood { CALM, CROSS }
@unmanaged class Hero { lives: u8; x: i16; mood: Mood; armed: bool; }
const LIMIT = 9;
const hero = reserve<Hero>();
const scores = IntArray.reserve<i16>(3);
const walls = Grid.reserve(3, 2, 2);
const trail = Stack.reserve<u8>(4);
let level = 1;
let lastSpeed = 0;
let total: u64 = 0;
let title = "demo";
export function speed(): i32 { lastSpeed = min(2 * level, LIMIT); return 2 * level; }
export function sum(): i32 { return hero.lives + hero.x + scores[2] + walls.get(2, 1) + trail.length + title.length; }
export function top(): u32 { return <u32>(total >> 32); }
export function asset(at: i32): i32 { return flashRead8(TABLE + at); }
export function divide(by: i32): i32 {
  return 100 / by;
}`,
  "test/rules.ts": 'export * from "../src/rules";',
});
const load = (options) => Handset.load(project, { entry: "test/rules.ts", ...options });

let handset = null;
beforeAll(async () => {
  handset = await load();
}, 60_000);

it("an entry needs no tick, has the project's assets and lines, and leaves the shipped ROM alone", async () => {
  expect(handset.run(2).call("asset", 1).result).toBe(8);
  expect(existsSync(join(project, "demo.wasm"))).toBe(false);
  const again = await load({ entry: pathToFileURL(join(project, "test/rules.ts")) });
  expect(() => again.call("divide", 0)).toThrow(/(?<!\.handset.*)src.rules\.ts:19/);
});

it("a test can set a variable that the firmware never assigns, and read one that it never reads", () => {
  expect(handset.setVariable("level", 4).call("speed").result).toBe(8);
  expect(handset.variable("lastSpeed")).toBe(8);
});

it.each([
  ["hero", { lives: 255, x: -300, mood: "CROSS", armed: true }],
  ["scores", [1, -2, 3]],
  ["scores[1]", 500],
  ["walls[1]", [3, 0, 2]],
  ["walls[1][1]", 1],
  ["total", "18446744073709551615"],
])("%s reads as it was set", (name, value) => {
  expect(handset.setVariable(name, value).variable(name)).toEqual(value);
});

it("the firmware sees what was set, and what lies beside it is kept", () => {
  handset.reset().setVariable("hero", { lives: 3 }).setVariable("hero.x", -10);
  handset.setVariable("scores", Int16Array.of(0, 0, 100)).setVariable("total", 5n << 32n);
  handset.setVariable("walls[1][2]", 2).setVariable("walls[1][1]", 3);
  expect([handset.call("sum").result, handset.call("top").result]).toEqual([3 - 10 + 100 + 2 + 4, 5]);
});

it.each([
  ["hero", { lives: 1, x: 40_000 }, '"hero.x" has the type i16, and cannot be 40000'],
  ["hero.lives", -1, "cannot be -1"],
  ["hero.mood", "SAD", 'cannot be "SAD"'],
  ["hero", { live: 1 }, 'did you mean "lives"?'],
  ["hero", 3, "needs an object"],
  ["level", 1.5, "cannot be 1.5"],
  ["scores", [1, 2], "has 3 items, and was given 2"],
  ["walls[0][0]", 4, "cannot be 4"],
  ["trail[2]", 1, "is not there now"],
  ["title", "other", "cannot be set"],
  ["LIMIT", 1, "is a constant"],
])("%s cannot be set to %j, and nothing changes", (name, value, message) => {
  const before = handset.snapshot();
  expect(() => handset.setVariable(name, value)).toThrow(message);
  expect(Buffer.compare(handset.snapshot().machine.memory, before.machine.memory)).toBe(0);
});

it("setting a variable changes no count, and keeps the profile", async () => {
  const profiled = await load({ profile: true });
  profiled.call("speed");
  const before = profiled.measurements();
  expect(profiled.setVariable("scores[0]", 1).measurements()).toEqual(before);
  expect(profiled.profile()).toContainEqual(expect.objectContaining({ name: "speed", calls: 1 }));
});

it("an entry is built again when it changes, and may have a tick of its own", async () => {
  writeFileSync(join(project, "test/rules.ts"), "let frames = 0; export function tick(): void { frames++; }");
  expect((await load()).run(3).variable("frames")).toBe(3);
}, 60_000);

it("an entry must exist, and needs a project", async () => {
  await expect(load({ entry: "test/none.ts" })).rejects.toThrow(/none\.ts: no such file$/);
  await expect(Handset.load(romBytes(""), { entry: "a.ts" })).rejects.toThrow(/needs a project/);
});

it("write changes memory, or nothing if the bytes do not fit", () => {
  handset.write(0x1fffd, Uint8Array.of(1, 2)).write(0x1ffff, [3]);
  expect(() => handset.write(0x1fffe, [9, 9, 9])).toThrow(/ends 2 bytes past/);
  expect(() => handset.write(0x1fffe, [256])).toThrow(InputError);
  expect([...handset.read(0x1fffd, 3)]).toEqual([1, 2, 3]);
});
