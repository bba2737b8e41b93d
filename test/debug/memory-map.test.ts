import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { RAM_START } from "../../host/base/layout.js";
import { DebugInfo } from "../../host/debug/debug-info.js";
import { memoryMap } from "../../host/debug/memory-map.js";
import { formatPlace } from "../../host/debug/place.js";
import { readSourceMap } from "../../host/debug/source-map.js";
import { packagePath } from "../../host/files/package.js";
import { findRom } from "../../host/loader/find-rom.js";
import { project } from "../toolchain/project.js";

const FILES = {
  "main.ts": `import { IntArray, log, reserve, reserveBytes } from "handset-sim/sdk";
    import { HELP, LEVELS } from "handset-sim/flash";
    import "./menu"; import "./a/board"; import "./b/board";
    @unmanaged class Hero { lives: i32; trail: IntArray<u8>; static table: usize = reserveBytes(24); }
    const hero = reserve<Hero>();
    const state = reserveBytes(5);
    const origin = IntArray.reserve<i16>(1000);
    const SPEEDS: StaticArray<i32> = [1, 2, 3];
    export function tick(): void {
      hero.trail = IntArray.reserve<u8>(60);
      const spare = reserveBytes(32);
      store<i32>(reserveBytes(16), SPEEDS[hero.lives] + LEVELS + <i32>(Hero.table + spare));
      log(HELP);
      log("literal");
    }`,
  "menu.ts": "export let state = 0;",
  "a/board.ts": 'import { reserveBytes } from "handset-sim/sdk";\nconst cells = reserveBytes(40);',
  "b/board.ts": 'import { reserveBytes } from "handset-sim/sdk";\nconst cells = reserveBytes(44);',
  "levels.bin": "12345",
  "help.txt": "Press a key",
};
const found = await findRom(project(FILES, { flash: { LEVELS: "levels.bin", HELP: { text: "help.txt" } } }));
const mapText = readFileSync(`${found.path}.map`, "utf8");
const total = (rows) => rows.reduce((sum, { bytes }) => sum + bytes, 0);

function expectToAddUp(rom, map) {
  expect([map.ram, map.flash, map.code].map(total)).toEqual([
    rom.ramReserved,
    rom.sizes.flash,
    rom.sizes.code,
  ]);
  for (const rows of Object.values(map)) expect(rows).toEqual(rows.toSorted((a, b) => b.bytes - a.bytes));
  let end = RAM_START;
  for (const { address, bytes } of map.ram.toSorted((a, b) => a.address - b.address)) {
    expect(address).toBe(end);
    end += bytes;
  }
}

describe("the memory map", () => {
  test("names each block of RAM by its variable and line", () => {
    const rows = memoryMap(found.debug()).ram;
    expect(
      rows.map(({ name, place, bytes }) => `${name} ${basename(formatPlace(place) ?? "-")} ${bytes}`),
    ).toEqual(
      expect.arrayContaining([
        "origin main.ts:7 2004",
        "hero main.ts:5 8",
        "Hero.table main.ts:4 24",
        "main/state main.ts:6 5",
        "SPEEDS main.ts:8 32",
        "hero.trail main.ts:10 64",
        "spare main.ts:11 32",
        "tick() main.ts:9 16",
        "a/board/cells board.ts:2 40",
        "b/board/cells board.ts:2 44",
        expect.stringMatching(/^clip\/origin clip.ts:\d+ 8$/),
        "(padding) - 3",
      ]),
    );
  });

  test("names flash by asset, and code by function", () => {
    const { flash, code } = memoryMap(found.debug());
    const bytes = Object.fromEntries(flash.map(({ name, bytes }) => [name, bytes]));
    expect(bytes).toMatchObject({ LEVELS: 5, HELP: 13 });
    expect(Object.keys(bytes).sort()).toEqual(["(padding)", "(string literals)", "HELP", "LEVELS"]);
    expect(code.map(({ name }) => name)).toContain("tick");
  });

  test.each(["maze", "puzzle"])("of the %s adds up, with no byte in two rows", async (game) => {
    const { rom, debug } = await findRom(game);
    expectToAddUp(rom, memoryMap(debug()));
    expect(memoryMap(debug()).ram.length).toBeGreaterThan(10);
  });

  const edited = (edit) => {
    const json = JSON.parse(mapText);
    edit(json.x_handset);
    return JSON.stringify(json);
  };

  test.each([
    ["no map", null, false],
    ["a map that is cut short", mapText.slice(0, 999), false],
    ["the map of another build", edited((symbols) => symbols.romCrc++), false],
    ["symbols of a later version", edited((symbols) => symbols.version++), true],
    ["damaged symbols", edited((symbols) => symbols.blocks.push("x")), true],
  ])("with %s has functions, and one row for the rest", (_, text, hasLines) => {
    const debug = new DebugInfo(found.rom, readSourceMap(text, found.rom));
    const map = memoryMap(debug);
    expectToAddUp(found.rom, map);
    expect([...map.ram, ...map.flash].map(({ name }) => name)).toEqual(
      Array(2).fill("(no debug information)"),
    );
    expect(map.code).toEqual(memoryMap(found.debug()).code);
    const tick = found.rom.module.functions.find(({ name }) => name === "tick");
    expect(formatPlace(debug.placeAt(tick.code[0].start))).toBe(hasLines ? "main.ts:9" : null);
  });

  test("of a ROM from the first release adds up", async () => {
    const { rom, debug } = await findRom(packagePath("test/release/files/snake.wasm"));
    expectToAddUp(rom, memoryMap(debug()));
  });
});
