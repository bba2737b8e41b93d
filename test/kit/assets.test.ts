import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { decodePng } from "../../host/files/png.js";
import { encodePaletteSprite } from "../../host/toolchain/assets/sprite.js";
import { encodeTileMap } from "../../host/toolchain/assets/tilemap/index.js";
import { buildProject } from "../../host/toolchain/build.js";
import { parseManifest } from "../../host/toolchain/project/manifest.js";
import { TICK } from "../toolchain/project.js";
import { CELLS, FILES, FORMS, json, pack, SHEET } from "./maps.js";
import { ACROSS, crop, image, noise, png, rig } from "./rig.js";

const colors = (rows) => [...decodePng(png(rows)).data];

describe("a Tiled map", () => {
  test.each(Object.keys(FORMS))("%s is read whole", (name) => {
    const { map, flash } = pack(name, FORMS[name]);
    expect(map.layers).toEqual([
      {
        name: "ground",
        columns: 3,
        rows: 2,
        cells: Uint32Array.from(CELLS),
        x: 3,
        y: 0,
        parallaxX: 0.5,
        parallaxY: 1,
        hidden: false,
      },
    ]);
    expect(map.tiles[0].map(({ picture, ms }) => [[...picture.data], ms])).toEqual([
      [colors(crop(SHEET, 0, 0, 4, 4)), 50],
      [colors(crop(SHEET, 4, 0, 4, 4)), 70],
    ]);
    expect(map.warnings).toEqual([]);
    expect(flash.bytes()).toEqual(pack("plain.tmj", json()).flash.bytes());
  });

  test("gives firmware its objects, and is packed again when its picture changes", async () => {
    const { call, logged, dir } = await rig(
      {
        ...FILES,
        "map.tmx": FORMS["outside.tmx"],
        "main.ts": `import { MAP } from "handset-sim/flash"; import { format, log } from "handset-sim/sdk"; ${TICK}
          export function show(i: i32): void {
            const it = MAP.object(i);
            log(it.name); log(it.type); log(format("{} {} {} {}", it.x, it.y, it.width, it.height)); log(format("{} {}", it.tile, it.transform));
          }`,
      },
      { MAP: { tilemap: "map.tmx" } },
    );
    for (const i of [0, 1, 2]) call("show", i);
    expect(logged.join("|")).toBe("Zoë & co|start|4 12 0 0|0 0||door|1 12 3 4|0 0||coin|4 14 4 4|2 2");
    expect(() => call("show", 3)).toThrow("no object of this number");
    writeFileSync(join(dir, "tiles.png"), png(noise(2, 8, 8)));
    expect((await buildProject(dir)).rebuilt).toBe(true);
  });

  test("may have several tile sets, with margins, spacing and a transparent colour", () => {
    const padded = image(11, 6, (x, y) => (x === 6 && y === 1 ? 0xf800 : x + y * 16));
    const tilesets = [
      { firstgid: 1, source: "sets/tiles.tsj" },
      {
        firstgid: 7,
        image: "padded.png",
        tilewidth: 4,
        tileheight: 4,
        margin: 1,
        spacing: 1,
        transparentcolor: "#f80000",
      },
      { firstgid: 9, name: "unused", tilewidth: 9, tileheight: 9, tiles: [{ id: 0, image: "tree.png" }] },
    ];
    const { tiles } = pack(
      "a.tmj",
      json({ data: [1, 8, 0, 0, 0, 0] }, {}, { tilesets }),
      {},
      { ...FILES, "padded.png": png(padded) },
    ).map;
    expect([...tiles[3][0].picture.data]).toEqual(colors(crop(SHEET, 4, 4, 4, 4)));
    expect([...tiles[7][0].picture.data]).toEqual(colors(crop(padded, 6, 1, 4, 4)).with(3, 0));
  });

  test("shares its pictures with other maps", () => {
    const { flash } = pack("a.tmj", json());
    const [before, other] = [flash.bytes().length, pack("b.tmj", json({ data: CELLS.toReversed() }))];
    encodeTileMap(other.map, "OTHER", flash);
    expect(flash.bytes().length - before).toBeLessThan(before / 3);
  });

  test.each([
    ['the orientation "isometric" is not supported', json(undefined, {}, { orientation: "isometric" })],
    [
      'layer "ground": "lzma" compression is not supported',
      json({ encoding: "base64", compression: "lzma", data: "" }),
    ],
    ['the blend mode "add" is not supported', json({ data: CELLS, mode: "add" })],
    [
      "the tile at column 0, row 0 cannot be drawn: cannot read this file",
      json(undefined, { image: "lost.png" }),
    ],
    [
      "cannot be drawn: cannot read",
      json(undefined, {}, { tilesets: [{ firstgid: 1, source: "lost.tsx" }] }),
    ],
    ["cannot be drawn: an embedded image", FORMS["csv.tmx"].replace('source="tiles.png"', 'format="png"')],
    [
      "animated with a tile that its set lacks",
      json(undefined, { tiles: [{ id: 0, animation: [{ tileid: 9, duration: 1 }] }] }),
    ],
    ["cannot read this file", json({ type: "objectgroup", objects: [{ template: "lost.tx" }] })],
    ["column 2, row 1 has the number 5, which no tile set has", json({ data: [0, 0, 0, 0, 0, 5] })],
    ["it has 2 cells where there should be 6", json({ data: [1, 1] })],
    ["zlib data is damaged", json({ encoding: "base64", compression: "zlib", data: "AAAA" })],
    ["zstd data is damaged", json({ encoding: "base64", compression: "zstd", data: "AAAA" })],
    [
      "the map is too large",
      json({ chunks: [{ x: 1e6, y: 0, width: 1, height: 1, data: [1] }] }, {}, { infinite: true }),
    ],
    ["the map is too large", json(undefined, {}, { width: 60000, height: 60000 })],
    ['this is not a Tiled map: "width" is missing', FILES["sets/tiles.tsj"]],
    ["this is not valid XML", FORMS["csv.tmx"].slice(0, 300)],
    ["nested too deeply", "<a>".repeat(100_000)],
    ["the file is empty", ""],
  ])("is refused: %s", (message, content) => {
    expect(() => pack("map.tmj", content)).toThrow(message);
  });
});

describe("a CSV level", () => {
  test.each([
    ["1,0,2\n4,3,1\n", {}],
    ['\ufeff1; 0;"2"\r\n\r\n4; 3; 1', {}],
    ["1,0,2,\n4,3,1", {}],
    ["1.0,,2.0\n4.0,3.0,1.0", {}],
    ["1\t0\t2\n4\t3\t1", {}],
    ["0,-1,1\n3,2,0\n", {}],
    ["1,-1,2\n4,3,1\n", { firstTile: 1 }],
  ])("%j with %j", (text, options) => {
    const [{ columns, rows, cells }] = pack("a.csv", text, options).map.layers;
    expect([columns, rows, ...cells]).toEqual([3, 2, 1, 0, 2, 4, 3, 1]);
  });

  test("keeps its blank rows and cells, but for rows at the end", () => {
    const { layers, warnings } = pack("a.csv", ",,\n1,1,1\n,,\n,2,\n,,\n").map;
    expect([layers[0].rows, ...layers[0].cells]).toEqual([4, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 2, 0]);
    expect(warnings).toEqual([expect.stringContaining("leaves out 1 blank row at the end")]);
  });

  test("from Tiled keeps its flipped tiles", () => {
    const { map } = pack("a.csv", `0,${(1 + ACROSS) | 0}`, {
      firstTile: 0,
      tiles: "/p/tiles.png",
      tileSize: 4,
    });
    expect([...map.layers[0].cells, map.tiles.length]).toEqual([1, 2 + ACROSS, 4]);
  });

  test("with no tiles can be read, and says why it cannot be drawn", async () => {
    const { call } = await rig(
      {
        "level.csv": "0,300\n7,0",
        "main.ts": `import { LEVEL } from "handset-sim/flash"; import { reserve, TileLayer } from "handset-sim/sdk";
          const layer = reserve<TileLayer>();
          export function tick(): void { layer.draw(); }
          export function cell(column: i32, row: i32): i32 { layer.open(LEVEL); return layer.getCell(column, row); }`,
      },
      { LEVEL: { tilemap: "level.csv" } },
    );
    expect([call("cell", 1, 0), call("cell", 0, 1)]).toEqual([300, 7]);
    expect(() => call("tick")).toThrow('give its map "tiles"');
  });

  test.each([
    ["line 3 has 1 cell, but line 1 has 2", "1,2\n\n3", {}],
    ['line 1, cell 2: "wall" is not a tile number', "1,wall", {}],
    [
      "line 2, cell 1: the tile is past the last of the 4 tiles",
      "1\n5",
      { tiles: "/p/tiles.png", tileSize: 4 },
    ],
    ['"used" needs the picture of the tiles', "1", { tiles: "used" }],
    ['"tiles" can only be "used"', json(), { tiles: "/p/tiles.png" }],
    ['"-2" is not a tile number', "-2", {}],
    ["a quote is out of place", '1,"2', {}],
    ['not a whole number of 16x16 tiles; set "tileSize"', "1", { tiles: "/p/tiles.png" }],
    ['"tileSize" is for a CSV level', json(), { tileSize: 4 }],
  ])("is refused: %s", (message, text, options) => {
    expect(() => pack("a.csv", text, options)).toThrow(message);
  });
});

test("a palette takes as few bits as the colours allow", () => {
  const sizeWith = (count) =>
    encodePaletteSprite(decodePng(png(image(32, 16, (x, y) => (y * 32 + x) % count)))).length;
  const bits = [2, 3, 4, 5, 16, 17, 256].map((count) => ((sizeWith(count) - 8 - count * 2) * 8) / 512);
  expect(bits).toEqual([1, 2, 2, 4, 4, 8, 8]);
  expect(() => sizeWith(257)).toThrow("it has 257 colours");
});

test("an option of another kind of asset is refused", () => {
  const manifest = {
    format: 1,
    id: "a",
    title: "A",
    entry: "a.ts",
    flash: { A: { data: "a", palette: true } },
  };
  expect(() => parseManifest(JSON.stringify(manifest), "/")).toThrow('"palette" is only for a sprite');
});
