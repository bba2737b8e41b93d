import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatCount } from "../../host/base/numbers.js";
import { packagePath } from "../../host/files/package.js";
import { ACROSS, CLEAR, DIAGONAL, image, noise, png, rig, tiledMap } from "./rig.js";

const NINTH_OF_A_FRAME = 4_160_000 / 9;
const cells = (cellAt) => Array.from({ length: 16 * 16 }, (_, i) => cellAt(i));
const DISC = image(16, 16, (x, y) => (Math.hypot(x - 7.5, y - 7.5) < 8 ? 1 + ((x + y) % 9) : CLEAR));
const animation = [0, 1, 2, 3].map((tileid) => ({ tileid, duration: 1 }));
const layers = [
  { name: "few", data: cells((i) => 1 + ((i * 7) % 8)) },
  { name: "all", data: cells((i) => i + 1 + (i % 3 === 0 ? ACROSS + DIAGONAL : 0)) },
  { name: "floor", data: cells((i) => (i >= 32 ? 1 : 0)) },
];
const { restart } = await rig(
  {
    "tiles.png": png(noise(1, 256, 256)),
    "holed.png": png(noise(1, 256, 256, 10)),
    "disc.png": png(DISC),
    "solid.tmj": tiledMap(16, 16, 16, 16, layers, {
      tiles: [20, 40, 60, 80].map((id) => ({ id, animation })),
    }),
    "holed.tmj": tiledMap(16, 16, 16, 16, layers, { image: "holed.png" }),
    "main.ts": `
      import { DISC, HOLED, SMALL_DISC, SOLID } from "handset-sim/flash";
      import { Actor, Fixed, reserve, TileLayer } from "handset-sim/sdk";
      const layer = reserve<TileLayer>(), a = reserve<Actor>(), b = reserve<Actor>();
      export function tick(): void {}
      export function open(holed: bool, which: i32, x: i32, y: i32): void {
        layer.open(holed ? HOLED : SOLID, which === 0 ? "few" : which === 1 ? "all" : "floor");
        layer.x = x; layer.y = y;
      }
      export function pair(palette: bool, apart: i32): void {
        a.setSheet(palette ? SMALL_DISC : DISC); b.setSheet(DISC);
        a.x = a.y = 16; b.x = b.y = 16 + apart;
        a.speedX = a.speedY = 2 * Fixed.ONE;
      }
      export function drawLayer(): void { layer.draw(); }
      export function drawActor(): void { a.draw(); }
      export function collide(byPixel: bool): bool { return a.collidesWith(b, byPixel); }
      export function move(): i32 { return a.move(layer); }
      ${["mul", "div", "atan2"].map((f) => `export function ${f}(a: i32, b: i32): i32 { return Fixed.${f}(a, b); }`).join("\n")}
      ${["sqrt", "sin"].map((f) => `export function ${f}(a: i32): i32 { return Fixed.${f}(a); }`).join("\n")}`,
  },
  {
    SOLID: { tilemap: "solid.tmj" },
    HOLED: { tilemap: "holed.tmj" },
    DISC: "disc.png",
    SMALL_DISC: { sprite: "disc.png", palette: true },
  },
);

/** The costliest of the 256 ways that the screen can lie on the tiles. */
async function costliestScreen(holed, which) {
  const { call, cost } = await restart();
  return Math.max(...cells((i) => call("open", holed, which, -(i % 16), -(i >> 4)) ?? cost("drawLayer")));
}

/** Of a second call, which finds its data in the cache. */
async function costAfter(setUp, ...args) {
  const { call, cost } = await restart();
  for (const step of [...setUp, args, ...setUp]) call(...step);
  return cost(...args);
}

test("a full screen of 16x16 tiles costs at most a ninth of a frame, even if no two are alike", async () => {
  for (const holed of [false, true])
    expect(await costliestScreen(holed, 1)).toBeLessThanOrEqual(NINTH_OF_A_FRAME);
});

test("the manual gives what the kit really costs", async () => {
  const rows = [
    ["A screen of 8 different opaque tiles", await costliestScreen(false, 0)],
    [
      "A screen of opaque tiles, all different, with flipped and animated ones",
      await costliestScreen(false, 1),
    ],
    ["A screen of 8 different tiles with transparent pixels", await costliestScreen(true, 0)],
    ["A screen of tiles with transparent pixels, all different", await costliestScreen(true, 1)],
    ["`Actor.draw`", await costAfter([["pair", false, 0]], "drawActor")],
    ["`Actor.draw`, from a sheet with a palette", await costAfter([["pair", true, 0]], "drawActor")],
    ["`collidesWith`, by box", await costAfter([["pair", false, 12]], "collide", false)],
    [
      "`collidesWith`, by pixel: a near miss, with 4 by 4 pixels to compare",
      await costAfter([["pair", false, 12]], "collide", true),
    ],
    [
      "`move`, along a floor",
      await costAfter(
        [
          ["pair", false, 0],
          ["open", false, 2, 0, 0],
        ],
        "move",
      ),
    ],
    ["`Fixed.mul`", await costAfter([], "mul", 200_000, 100_000)],
    ["`Fixed.div`, with a quotient of 2", await costAfter([], "div", 200_000, 100_000)],
    ["`Fixed.sqrt`", await costAfter([], "sqrt", 200_000)],
    ["`Fixed.sin`", await costAfter([], "sin", 5000)],
    ["`Fixed.atan2`", await costAfter([], "atan2", 30, 40)],
  ];
  const manual = readFileSync(packagePath("assembly/sdk/README.md"), "utf8");
  expect(manual.trim().split("\n").slice(-rows.length)).toEqual(
    rows.map(([label, cycles]) => `| ${label} | ${formatCount(cycles)} |`),
  );
});
