import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { buildProject } from "../../host/toolchain/build.js";
import { Inputs } from "../../host/toolchain/cache.js";
import { project } from "../toolchain/project.js";
import { noise, png } from "./rig.js";

const KIT_LINES = /^export .* from "\.\/(game\/.*|fixed|build-files|containers\/(pool|record-array))";\n/gm;
const MAIN = `import { HERO } from "handset-sim/flash"; import { drawSprite } from "handset-sim/sdk";
  export function tick(): void { drawSprite(HERO, 1, 2); }`;

async function romWith(flash) {
  const dir = project({ "main.ts": MAIN, "hero.png": png(noise(1, 8, 8, 20, 3)) }, { flash });
  return readFileSync((await buildProject(dir)).wasmPath);
}

test("a ROM that does not use the kit is the same, byte for byte, as if the SDK had none", async () => {
  const withKit = await romWith({ HERO: "hero.png" });
  const { read } = Inputs.prototype;
  const readPaths = [];
  const spy = vi.spyOn(Inputs.prototype, "read").mockImplementation(function (path, ...rest) {
    readPaths.push(path);
    const bytes = read.call(this, path, ...rest);
    if (path !== packagePath("assembly/sdk/index.ts")) return bytes;
    return Buffer.from(`${Buffer.from(bytes).toString().replace(KIT_LINES, "")}export class TileMap {}`);
  });
  const without = await romWith({ HERO: "hero.png" }).finally(() => spy.mockRestore());
  expect(readPaths.filter((path) => /game|fixed|pool/.test(path.replace(packagePath(), "")))).toEqual([]);
  expect(withKit.equals(without)).toBe(true);
});

test("the code that draws from a palette comes only with a sprite that has one", async () => {
  expect((await romWith({ HERO: "hero.png" })).includes("copyPaletteRow")).toBe(false);
  expect((await romWith({ HERO: { sprite: "hero.png", palette: true } })).includes("copyPaletteRow")).toBe(
    true,
  );
});

describe("a ROM holds", () => {
  const FONT = "height 1\nbaseline 1\nglyphs a\n#\n";
  const SDK_NAMES = "cardRead8, drawText, drawTitleBar, Font, LARGE_FONT, playMelody, TextBuffer";

  /** The fonts in the ROM, and whether it reads RTTTL. */
  async function partsOf(body, files = {}, flash = {}) {
    const main = `import * as assets from "handset-sim/flash"; import { ${SDK_NAMES} } from "handset-sim/sdk";
      ${body}`;
    const dir = project(
      { "main.ts": main, "a.font": FONT, ...files },
      { flash: { OWN: { font: "a.font" }, ...flash } },
    );
    const { wasmPath } = await buildProject(dir);
    const { flash: contents } = JSON.parse(readFileSync(`${wasmPath}.map`, "utf8")).x_handset;
    const fonts = contents.map(({ name }) => name).filter((name) => /FONT|OWN/.test(name));
    return [...fonts.sort(), ...(readFileSync(wasmPath).includes("Ringtone") ? ["RTTTL"] : [])];
  }

  const FROM_CARD = "TextBuffer.reserve(9).addChar(cardRead8(0)).text";
  test.each([
    [[], `export function tick(): void { playMelody(${FROM_CARD}.length > 0 ? "C5" : "D5:2 E5:2", 80); }`],
    [
      ["SMALL_FONT", "RTTTL"],
      'export function tick(): void { drawText("a", 0, 0, 0); playMelody("a:b=90:c"); }',
    ],
    [
      ["OWN", "RTTTL"],
      `export function tick(): void { drawText("a", 0, 0, 0, assets.OWN); playMelody(${FROM_CARD}); }`,
    ],
    [
      ["LARGE_FONT"],
      'const FONTS: StaticArray<Font> = [LARGE_FONT]; export function tick(): void { drawText("a", 0, 0, 0, FONTS[0]); }',
    ],
  ])("only %j for %s", async (parts, body) => expect(await partsOf(body)).toEqual(parts));

  test("what a widget and a ringtone in a text asset need", async () => {
    const body = 'export function tick(): void { drawTitleBar("a"); playMelody(assets.TUNE); }';
    const parts = await partsOf(body, { "a.txt": "a:d=4:c" }, { TUNE: { text: "a.txt" } });
    expect(parts).toEqual(["LARGE_FONT", "SMALL_FONT", "RTTTL"]);
  });
});
