import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { encodePng } from "../../host/files/png.js";
import { encodeSprite } from "../../host/toolchain/assets/sprite.js";
import { buildProject } from "../../host/toolchain/build.js";
import { failure, machineFor, project, TICK } from "./project.js";

const FONT = "height 2\nbaseline 2\nglyphs A   unknown\n       #.# ##\n       .#. ##\n";

test("data, text, sprites and fonts reach firmware by their names", async () => {
  const files = {
    "main.ts": `import { DOT, HELP, LEVELS, LEVELS_SIZE, RAW_SIZE, TINY } from "handset-sim/flash";
      import { drawSprite, drawText, flashRead16, flashRead32, log } from "handset-sim/sdk";
      export function tick(): void { log(HELP); drawText("A?", 0, 0, 0xffffff, TINY); drawSprite(DOT, 9, 0); }
      export function levels(): i32 { return flashRead32(LEVELS) + flashRead16(LEVELS + LEVELS_SIZE - 2); }
      export function rawSize(): i32 { return RAW_SIZE; }`,
    "levels.bin": Uint8Array.of(1, 0, 0, 1, 0, 0x80),
    "help.txt": "\ufeffHi é",
    "art/dot.PNG": encodePng({ width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 200, 0, 255, 0, 100) }),
    "tiny.font": FONT,
  };
  const flash = {
    HELP: { text: "help.txt" },
    LEVELS: "levels.bin",
    DOT: "art\\dot.PNG",
    RAW: { data: "art/dot.PNG" },
    TINY: { font: "tiny.font" },
  };
  const onEvent = vi.fn();
  const machine = await machineFor(project(files, { flash }), {}, { onEvent });
  machine.runFrame();
  expect(onEvent.mock.calls.map(([{ text }]) => text)).toEqual(["Hi é"]);
  expect([...new Uint16Array(machine.lcd.slice(0, 22).buffer)]).toEqual([
    0xffff, 0, 0xffff, 0, 0xffff, 0xffff, 0, 0, 0, 0xf800, 0,
  ]);
  expect(machine.call("levels").result).toBe(0x01008001);
  expect(machine.call("rawSize").result).toBe(files["art/dot.PNG"].length);
});

test.each([
  [{ A: "gone.bin" }, {}, /cannot read gone.bin: no such file/],
  [{ A: "a.png" }, { "a.png": "text" }, /^a.png: this is not a PNG/],
  ...[
    Buffer.from("Déjà", "latin1"),
    Buffer.from("Hi", "utf16le"),
    Buffer.from("\ufeffH\ud800", "utf16le"),
  ].map((bytes) => [{ A: { text: "a.txt" } }, { "a.txt": bytes }, /^a.txt: this is not UTF-8 text/]),
  [{ A: "a.bin", B: "a.bin" }, { "a.bin": new Uint8Array(3_000_000) }, /^a.bin: flash is full/],
  [{ A: "a.bin", A_SIZE: "a.bin" }, { "a.bin": "" }, /A_SIZE is the size of the asset A/],
  [{ A: { font: "a.font" } }, { "a.font": FONT.replace(".#.", ".#") }, /^a.font: line 5: "A" needs 3/],
])("the assets %j are refused", async (flash, files, message) => {
  expect(await failure(project({ "main.ts": TICK, ...files }, { flash }))).toMatch(message);
});

test("a sprite with every colour keeps its holes, and no other pixel becomes one", () => {
  const data = new Uint8Array(256 * 257 * 4);
  for (let i = 0; i < 0x10000; i++)
    data.set([(i >> 11) << 3, ((i >> 5) & 63) << 2, (i & 31) << 3, 255], i * 4);
  const [, , transparent, , ...pixels] = new Uint16Array(
    Uint8Array.from(encodeSprite({ width: 256, height: 257, data })).buffer,
  );
  expect(pixels.indexOf(transparent)).toBe(0x10000);
});

describe("a generator", () => {
  const flash = { TABLE: { generator: "tools/table.ts" } };
  const main = `import { TABLE, TABLE_SIZE } from "handset-sim/flash"; import { flashRead16 } from "handset-sim/sdk";
    export function last(): i32 { return flashRead16(TABLE + TABLE_SIZE - 2); }\n${TICK}`;

  test("may use floats and plenty of memory, and runs again only when its own sources change", async () => {
    const generator = `import { log } from "handset-sim/sdk"; import { COUNT } from "./count";
      export function generate(): StaticArray<u16> {
        log("generating");
        const work = new StaticArray<u16>(20000000);
        for (let i = 0; i < COUNT; i++) work[i] = <u16>(Math.sqrt(i) * 256);
        return work.slice<StaticArray<u16>>(0, COUNT);
      }`;
    const dir = project(
      { "main.ts": main, "tools/table.ts": generator, "tools/count.ts": "export const COUNT = 3;" },
      { flash },
    );
    const printed = vi.spyOn(console, "error").mockImplementation(() => {});
    const last = async () => (await machineFor(dir)).call("last").result;
    expect(await last()).toBe(362);
    writeFileSync(join(dir, "main.ts"), `${main}// changed`);
    expect(await buildProject(dir)).toMatchObject({
      rebuilt: true,
      inputs: expect.arrayContaining([join(dir, "tools/count.ts")]),
    });
    expect(printed.mock.calls).toEqual([["generating"]]);
    writeFileSync(join(dir, "tools/count.ts"), "export const COUNT = 5;");
    expect(await last()).toBe(512);
    printed.mockRestore();
  });

  const generating = (body) =>
    `import { millis } from "handset-sim/sdk";\nexport function generate(): StaticArray<u8> { ${body} }`;

  test.each([
    ["export function make(): void {}", /table.ts:1:1: error: this file needs "export function generate/],
    [generating('throw new Error("no luck");'), /table.ts:2: the generator failed: no luck/],
    [generating("return new StaticArray<u8>(millis());"), /table.ts:2:74: error: a generator has no devices/],
    [generating("return new StaticArray<u8>(40000000);"), /table.ts: .*at most 4 MiB/],
  ])("mistake %# is explained", async (source, message) => {
    expect(await failure(project({ "main.ts": main, "tools/table.ts": source }, { flash }))).toMatch(message);
  });
});
