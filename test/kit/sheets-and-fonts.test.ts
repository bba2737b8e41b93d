import { describe, expect, test } from "vitest";
import { buildProject } from "../../host/toolchain/build.js";
import { parseManifest } from "../../host/toolchain/project/manifest.js";
import { CLEAR, firstDifference, HEIGHT, image, noise, paint, png, rig, screenOf, WIDTH } from "./rig.js";

const WHITE = 0xffff;
const FRAMES = Array.from({ length: 6 }, (_, seed) => noise(seed + 1, 5, 4, 20));
/** Three frames by two, with a margin of 1 and a spacing of 2, both filled with a colour. */
const SHEET = image(21, 12, (x, y) => {
  const [column, row] = [Math.floor((x - 1) / 7), Math.floor((y - 1) / 6)];
  return (x > 0 && y > 0 && FRAMES[row * 3 + column][(y - 1) % 6]?.[(x - 1) % 7]) || 0xf800;
});

/** Each has rows of "#" and ".", which end `bottom` above the baseline. */
const GLYPHS = {
  A: { advance: 4, rows: ["####", "#..#", "####", "#..#"] },
  f: { advance: 2, rows: ["..####", ".#....", "###...", "#....."] },
  ".": { advance: 2, rows: ["#"] },
  Ä: { advance: 4, rows: ["#..#", "....", "####", "#..#", "####", "#..#"] },
  ç: { advance: 4, bottom: -2, rows: ["###.", "#...", "###.", ".#..", "##.."] },
};
const HUGE = image(64, 64, (x, y) => ((x * y) % 3 ? "." : "#")).map((row) => row.join(""));

function bdf(ascent, glyphs) {
  const hex = (row) =>
    row.replaceAll(/.{1,4}/g, (dots) =>
      [...dots].reduce((sum, dot, i) => sum + (dot === "#" ? 8 >> i : 0), 0).toString(16),
    );
  const drawn = Object.entries(glyphs).flatMap(([character, { advance, bottom = 0, rows }]) => [
    `STARTCHAR c\nENCODING ${character.charCodeAt(0)}\nDWIDTH ${advance} 0`,
    `BBX ${rows[0].length} ${rows.length} 0 ${bottom}\nBITMAP`,
    ...rows.map(hex),
    "ENDCHAR",
  ]);
  return ["STARTFONT 2.1", `FONT_ASCENT ${ascent}`, "FONT_DESCENT 0", ...drawn].join("\n");
}

const MAIN = `import { BLOCK, ICONS, SHEET } from "handset-sim/flash";
  import { Actor, Anchor, drawText, fillScreen, reserve } from "handset-sim/sdk";
  const actor = reserve<Actor>();
  export function tick(): void {}
  export function frames(): i32 {
    fillScreen(0xffffff);
    actor.setSheet(SHEET, 5, 4);
    for (let i = 0; i < actor.frameCount; i++) { actor.frame = i; actor.x = i * 10; actor.draw(); }
    return actor.frameCount;
  }
  export function text(): i32 {
    fillScreen(0xffffff);
    drawText("AA", 176, 0, 0, BLOCK, Anchor.RIGHT);
    drawText("f.", 176, 10, 0, BLOCK, Anchor.RIGHT);
    drawText("AÄç", 0, 10, 0, BLOCK);
    drawText("AB", 0, 100, 0, ICONS);
    return BLOCK.height;
  }`;

const { call, machine, dir } = await rig(
  {
    "main.ts": MAIN,
    "sheet.png": png(SHEET),
    "block.bdf": bdf(4, GLYPHS),
    "icons.bdf": bdf(0, { A: { advance: 64, rows: HUGE }, B: { advance: 64, rows: HUGE.toReversed() } }),
  },
  {
    SHEET: { sprite: "sheet.png", frame: "5x4", margin: 1, spacing: 2 },
    WRONG: { sprite: "sheet.png", frame: "8x4", spacing: 1 },
    BLOCK: { font: "block.bdf" },
    ICONS: { font: "icons.bdf" },
  },
);

const blankScreen = () => new Uint16Array(WIDTH * HEIGHT).fill(WHITE);

describe("a sprite sheet", () => {
  test("has its margin and its gaps cut out", () => {
    expect(call("frames")).toBe(6);
    const expected = blankScreen();
    for (const [index, frame] of FRAMES.entries()) paint(expected, frame, index * 10, 0);
    expect(firstDifference(screenOf(machine), expected)).toBeNull();
  });

  test("gets a warning if its measures leave part of it out", async () => {
    expect((await buildProject(dir)).warnings).toEqual([
      expect.stringContaining("beyond the last whole frame"),
    ]);
  });

  test.each([
    [{ spacing: 1 }, 'need a "frame"'],
    [{ frame: "16" }, 'such as "16x16"'],
    [{ frame: "0x16" }, 'such as "16x16"'],
    [{ frame: "16x16", margin: -1 }, "margin"],
  ])("with %j is refused", (fields, message) => {
    const manifest = {
      format: 1,
      id: "a",
      title: "A",
      entry: "a.ts",
      flash: { A: { sprite: "a", ...fields } },
    };
    expect(() => parseManifest(JSON.stringify(manifest), "/")).toThrow(message);
  });
});

test("a BDF font loses no ink at the right edge, above its line or below it, however large it is", () => {
  expect(call("text")).toBe(4);
  const expected = blankScreen();
  const placed = [
    [GLYPHS.A.rows, 168, 0],
    [GLYPHS.A.rows, 172, 0],
    [GLYPHS.f.rows, 170, 10],
    [GLYPHS["."].rows, 172, 13],
    [GLYPHS.A.rows, 0, 10],
    [GLYPHS.Ä.rows, 4, 8],
    [GLYPHS.ç.rows, 8, 11],
    [HUGE, 0, 100],
    [HUGE.toReversed(), 64, 100],
  ];
  for (const [rows, x, y] of placed) {
    paint(
      expected,
      rows.map((row) => [...row].map((dot) => (dot === "#" ? 0 : CLEAR))),
      x,
      y,
    );
  }
  expect(firstDifference(screenOf(machine), expected)).toBeNull();
});
