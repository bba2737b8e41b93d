import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DebugInfo } from "../../host/debug/debug-info.js";
import { readSourceMap } from "../../host/debug/source-map.js";
import { findRom } from "../../host/loader/find-rom.js";
import { Machine } from "../../host/machine/machine.js";
import { project } from "../toolchain/project.js";

const { rom, path } = await findRom(
  project({
    "main.ts": `import { Grid, Heap, IntArray, Queue, Stack, TextBuffer, reserve, reserveBytes } from "handset-sim/sdk";
      import { bump } from "./menu";
      enum Mode { TITLE, PLAY = 5, WON }
      const enum Side { LEFT = -1, RIGHT = 1 }
      @unmanaged class Actor { x: i16; }
      @unmanaged class Hero extends Actor { alive: bool; lives: i32; side: Side; name: string; next: Hero | null; static made: u8 = 0; }
      const hero = reserve<Hero>();
      const shots = IntArray.reserve<i8>(4), trail = Stack.reserve<Mode>(3), turns = Queue.reserve<u16>(2);
      const open = Heap.reserve<u8>(4), walls = Grid.reserve(3, 2, 2), line = TextBuffer.reserve(9), RAW = reserveBytes(3);
      const WORDS: StaticArray<string> = ["é", "b"], PRIMES = [2, 3];
      const LIMIT = 7;
      let mode = Mode.TITLE, state: u32 = 0, big: i64 = 0, unread = 0, once = false, untouched = 4;
      let label = "start", chosen: Hero | null = null;
      export function tick(): void {
        hero.x = -2; hero.alive = true; hero.lives = 3; hero.side = Side.LEFT; hero.name = "Ann"; hero.next = hero;
        shots[2] = -5; trail.push(Mode.WON); trail.push(<Mode>9);
        turns.push(1); turns.push(2); turns.shift(); turns.push(3);
        open.push(8); open.push(4); walls.set(2, 1, 3); store<u8>(RAW + 1, 200);
        label = line.add("Lv ").addNumber(2).text; chosen = hero;
        mode = Mode.PLAY; state--; big -= 1 << 60; unread = hero.lives; Hero.made++; bump();
        if (!once) once = true;
        const spare = IntArray.reserve<u8>(2); spare[1] = 6;
      }
      export function use(): i64 {
        return big + mode + state + untouched + Hero.made + label.length + changetype<i32>(chosen) + WORDS.length + PRIMES.length + LIMIT;
      }`,
    "menu.ts": "let state = 10;\nexport function bump(): void { if (++state > 99) unreachable(); }",
  }),
);
const mapText = readFileSync(`${path}.map`, "utf8");
const { variables } = new DebugInfo(rom, readSourceMap(mapText, rom));
const machine = new Machine(rom);
const before = machine.snapshot();
machine.runFrame();
const after = machine.snapshot();

describe("a variable", () => {
  test.each([
    ["hero.lives", 0, 3],
    ["hero.x", 0, -2],
    ["hero.alive", false, true],
    ["hero.side", 0, "LEFT"],
    ["hero.name", null, "Ann"],
    ["hero.next.next.lives", null, 3],
    ["chosen.lives", null, 3],
    ["Hero.made", 0, 1],
    ["shots", [0, 0, 0, 0], [0, 0, -5, 0]],
    ["shots[2]", 0, -5],
    ["trail", [], ["WON", 9]],
    ["trail.length", 0, 2],
    ["turns", [], [2, 3]],
    ["turns[0]", null, 2],
    ["open", [], [4, 8]],
    ["walls[1]", [0, 0, 0], [0, 0, 3]],
    ["line", "", "Lv 2"],
    ["label", "start", "Lv 2"],
    ["RAW", [0, 0, 0], [0, 200, 0]],
    ["WORDS", ["é", "b"], ["é", "b"]],
    ["PRIMES", [2, 3], [2, 3]],
    ["LIMIT", 7, 7],
    ["untouched", 4, 4],
    ["mode", "TITLE", "PLAY"],
    ["main/state", 0, 2 ** 32 - 1],
    ["menu/state", 10, 11],
    ["big", 0, `${-(2n ** 60n)}`],
    ["spare", [0, 0], [0, 6]],
  ])("%s goes from %j to %j", (name, first, second) => {
    expect([before, after].map(variables.resolve(name).read)).toEqual([first, second]);
  });

  test("that refers to itself is read once", () => {
    expect(variables.resolve("hero").read(after)).toMatchObject({
      lives: 3,
      next: expect.stringMatching(/^\(Hero at 0x/),
    });
  });

  test.each(["unread", "once"])("that the optimiser has removed is said to be gone: %s", (name) => {
    expect(() => variables.resolve(name)).toThrow("is gone");
    expect(variables.row(name, after).text).toContain("gone");
    expect(variables.all).toContainEqual(expect.objectContaining({ name, place: [expect.any(Number), 12] }));
  });

  test.each([
    ["herp", 'did you mean "hero"'],
    ["hero.livs", 'did you mean "lives"'],
    ["state", /"menu\/state" or "main\/state"/],
    ["shots[4]", "room for 4"],
    ["walls[0][3]", "room for 3"],
    ["mode[0]", "has no items"],
    ["shots[-1]", "is not a name"],
    ["0x20000", "outside the memory"],
  ])("%s is refused", (name, message) => expect(() => variables.resolve(name)).toThrow(message));

  test("has a location, which leads back to its name", () => {
    for (const name of ["hero.lives", "shots[2]", "turns[1]", "walls[1][1]", "RAW[1]"]) {
      expect(variables.nameAt(variables.resolve(name).location(after).address, after)).toBe(name);
    }
    const { address } = variables.resolve("hero.lives").location(after);
    expect(variables.resolve(`0x${address.toString(16)}`).read(after)).toBe(3);
    expect(variables.resolve("chosen.lives").dependsOn(after)).toEqual(
      expect.arrayContaining([{ global: expect.any(Number) }, { address, bytes: 4 }]),
    );
    expect(variables.nameAt(0)).toBe(null);
  });

  test("is a row of a tree", () => {
    expect(variables.row("trail", after)).toMatchObject({
      type: "Stack<i32>",
      text: "(2 of 3) [WON, 9]",
      childCount: 2,
    });
    expect(variables.children("hero", after, 3, 2).map(({ name, text }) => `${name} ${text}`)).toEqual([
      "hero.side LEFT",
      'hero.name "Ann"',
    ]);
  });

  test("can be shown whatever has been written over memory", () => {
    const writes = fc.array(fc.tuple(fc.nat(rom.ramReserved), fc.nat(255)), { minLength: 40, maxLength: 80 });
    const property = fc.property(writes, (writes) => {
      const state = { ...after, memory: after.memory.slice() };
      for (const [offset, byte] of writes) state.memory[machine.lcd.length + offset] = byte;
      for (const { name } of variables.all) {
        expect(variables.children(name, state, 0, 3)).toHaveLength(
          Math.min(3, variables.row(name, state).childCount),
        );
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("has no name in a ROM without a map, or with a map whose types are damaged", () => {
    const json = JSON.parse(mapText);
    json.x_handset.types.length = 2;
    for (const text of [null, JSON.stringify(json)]) {
      expect(() => new DebugInfo(rom, readSourceMap(text, rom)).variables.resolve("hero")).toThrow(
        "no debug information",
      );
    }
  });
});

test.each(["maze", "puzzle"])("every variable of the %s can be read", async (game) => {
  const { rom, debug } = await findRom(game);
  const [{ variables }, state] = [debug(), new Machine(rom).snapshot()];
  const names = variables.all.flatMap(({ name, storage }) => (storage.kind === "gone" ? [] : [name]));
  expect(names.length).toBeGreaterThan(100);
  expect(
    names.filter((name) => JSON.stringify(variables.resolve(name).read(state)).includes("no valid")),
  ).toEqual([]);
});
