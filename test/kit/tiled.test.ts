// What Tiled can show beyond a plain grid of tiles, and what it knows of objects.
import { describe, expect, test } from "vitest";
import { encodePng } from "../../host/files/png.js";
import { buildProject } from "../../host/toolchain/build.js";
import { CELLS, FILES, json, pack } from "./maps.js";
import {
  ACROSS,
  crop,
  DIAGONAL,
  firstDifference,
  flipped,
  HEIGHT,
  image,
  noise,
  paint,
  png,
  rig,
  screenOf,
  tiledMap,
  WIDTH,
} from "./rig.js";

const SHEET = noise(1, 16, 4, 10);
const tile = (number) => crop(SHEET, (number - 1) * 4, 0, 4, 4);
const TREE = noise(2, 6, 10, 30);
const SKY = noise(3, 10, 7, 10);
const [RED, BLUE, WHITE] = [0xf800, 0x001f, 0xffff];
const plain = (color) => image(4, 4, () => color);

const TILE_SETS = [
  {
    ...{ firstgid: 1, name: "tiles", image: "tiles.png", tilewidth: 4, tileheight: 4 },
    tiles: [
      { id: 3, animation: [0, 1, 2, 3].map((tileid) => ({ tileid, duration: tileid === 2 ? 0 : 100 })) },
    ],
  },
  {
    ...{ firstgid: 5, name: "trees", tilewidth: 6, tileheight: 10, tileoffset: { x: -1, y: 1 } },
    tiles: [{ id: 1, image: "tree.png" }],
  },
  { firstgid: 7, name: "colours", image: "colours.png", tilewidth: 4, tileheight: 4 },
  {
    ...{
      firstgid: 10,
      name: "fitted",
      tilewidth: 8,
      tileheight: 4,
      tilerendersize: "grid",
      fillmode: "preserve-aspect-fit",
    },
    tiles: [{ id: 0, image: "colours.png", x: 4, y: 0, width: 8, height: 4 }],
  },
];
const [TREE_TILE, RED_TILE, BLUE_TILE, WHITE_TILE, FITTED_TILE] = [6, 7, 8, 9, 10];

/** Layers named "back" and "front", of 4 by 4 cells. Each is given as its fields, and its cells by their indices. */
const scene = (back, front, more = {}) => {
  const layer = (name, { cells = {}, ...fields }) => ({
    ...{ name, data: Array.from({ length: 16 }, (_, index) => cells[index] ?? 0) },
    ...fields,
  });
  return tiledMap(
    4,
    4,
    4,
    4,
    [layer("back", back), layer("front", front)],
    {},
    { tilesets: TILE_SETS, ...more },
  );
};

const TREES = { cells: { 9: TREE_TILE, 10: TREE_TILE + ACROSS, 12: TREE_TILE + DIAGONAL, 3: 1 } };
const SCENES = {
  TREES: scene({}, TREES),
  BACKWARDS: scene({}, TREES, { renderorder: "left-up" }),
  FITTED: scene({}, { cells: { 0: FITTED_TILE } }),
  IMAGE: scene(
    { type: "imagelayer", image: "sky.png", offsetx: 3, offsety: 2, repeatx: true },
    { cells: { 5: 2 } },
  ),
  MIXED: scene(
    { cells: { 0: RED_TILE, 2: WHITE_TILE }, tintcolor: "#ff00ff" },
    { cells: { 0: BLUE_TILE, 1: BLUE_TILE }, opacity: 0.5 },
  ),
  STOPPING: scene({}, { cells: { 0: 4, 12: 4, 13: TREE_TILE } }),
  INFINITE: scene(
    { chunks: [{ x: -2, y: -1, width: 2, height: 1, data: [1, 2] }] },
    { chunks: [{ x: 6, y: 0, width: 1, height: 2, data: [3, 1] }] },
    { infinite: true },
  ),
  USED: scene({ cells: { 0: 2 } }, { cells: { 1: 4 } }),
};

const OBJECTS = `<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
  <tileset firstgid="1" name="tiles" tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>
  <objectgroup name="walls">
    <object name="pond" x="1" y="2" width="3" height="4"><ellipse/></object>
    <object name="ramp" x="10" y="10"><polygon points="0,0 -4,2.4 6,-8"/></object>
    <object name="plank" x="10" y="10" width="6" height="2" rotation="90"/>
    <object name="coin" gid="2" x="16" y="32"/>
  </objectgroup>
  <objectgroup name="lava" offsetx="100">
    <object template="things/bat.tx" x="0" y="20"/>
    <object template="things/bat.tx" name="boss" x="0" y="20" width="8" height="8"><properties>
      <property name="damage" type="int" value="-3"/>
      <property name="flies" type="bool" value="false"/>
      <property name="says">Grüß
dich</property>
    </properties></object>
  </objectgroup>
</map>`;
const BAT = `<template><tileset firstgid="3" source="bats.tsx"/>
  <object name="bat" gid="4" width="4" height="4"><properties><property name="damage" value="1"/></properties></object>
</template>`;
const BATS = `<tileset name="bats" tilewidth="4" tileheight="4"><image source="../tiles.png"/>
  <tile id="1" type="enemy"><properties>
    <property name="damage" type="int" value="9"/><property name="flies" type="bool" value="true"/>
  </properties></tile></tileset>`;

const names = Object.keys(SCENES);
const { call, machine, logged, dir, restart } = await rig(
  {
    ...Object.fromEntries(names.map((name) => [`${name}.tmj`, SCENES[name]])),
    ...{ "objects.tmx": OBJECTS, "things/bat.tx": BAT, "things/bats.tsx": BATS },
    ...{ "tiles.png": png(SHEET), "tree.png": png(TREE), "sky.png": png(SKY) },
    "colours.png": png(image(12, 4, (x) => [RED, BLUE, WHITE][x >> 2])),
    "main.ts": `import { OBJECTS, ${names} } from "handset-sim/flash";
      import { fillScreen, format, IntArray, log, reserve, TileLayer, TileMap } from "handset-sim/sdk";
      const MAPS: StaticArray<TileMap> = [${names}];
      const layer = reserve<TileLayer>();
      export function tick(): void {}
      export function draw(map: i32): void {
        fillScreen(0);
        layer.open(MAPS[map], "back");
        layer.draw();
        layer.open(MAPS[map], "front");
        layer.draw();
      }
      export function cell(index: i32): i32 { return layer.getCell(index & 3, index >> 2); }
      export function set(tile: i32): void { layer.copyToRam(IntArray.reserve<u16>(16)); layer.setCell(0, 0, tile); }
      export function show(index: i32): void {
        const it = OBJECTS.object(index);
        log(it.layer); log(it.name); log(it.type); log(format("{} {} {} {}", it.x, it.y, it.width, it.height));
        log(format("{} {} {}", it.tile, it.getInt("damage", 7), <i32>it.getBool("flies"))); log(it.getString("says", "-"));
      }
      export function misread(): i32 { return OBJECTS.object(5).getInt("says"); }`,
  },
  {
    ...Object.fromEntries(names.map((name) => [name, { tilemap: `${name}.tmj` }])),
    USED: { tilemap: "USED.tmj", tiles: "used" },
    OBJECTS: { tilemap: "objects.tmx" },
  },
);

/** Draws a scene, and compares it with pictures that are each given with their x and y. */
function differenceIn(name, pictures, clip) {
  call("draw", names.indexOf(name));
  const expected = new Uint16Array(WIDTH * HEIGHT);
  for (const [rows, x, y] of pictures) paint(expected, rows, x, y, clip);
  return firstDifference(screenOf(machine), expected);
}

describe("a layer is drawn as in Tiled", () => {
  const MAP = [0, 0, 16, 16];
  const trees = [
    [tile(1), 12, 0],
    [TREE, 3, 3],
    [flipped(TREE, ACROSS), 7, 3],
    [flipped(TREE, DIAGONAL), -1, 11],
  ];

  test("with large tiles, of which only their own cells collide", () => {
    expect(differenceIn("TREES", trees, MAP)).toBeNull();
    expect([3, 5, 9, 10, 11, 12].map((index) => call("cell", index))).toEqual([1, 0, 6, 6, 0, 6]);
  });

  test("in the map's render order", () => {
    expect(differenceIn("BACKWARDS", trees.toReversed(), MAP)).toBeNull();
  });

  test("with part of an image, fitted to its cell", () => {
    expect(differenceIn("FITTED", [[image(4, 2, (x) => (x < 2 ? BLUE : WHITE)), 0, 1]])).toBeNull();
  });

  test("with an image that repeats", () => {
    const copies = Array.from({ length: 12 }, (_, index) => [SKY, index * 10 - 7, 2]);
    expect(differenceIn("IMAGE", [...copies, [tile(2), 4, 4]])).toBeNull();
  });

  test("with a tint and an opacity", () => {
    const cells = [0x780f, BLUE, RED | BLUE].map((color, column) => [plain(color), column * 4, 0]);
    expect(differenceIn("MIXED", cells)).toBeNull();
  });

  test("in an infinite map, which is moved to start at 0, 0", () => {
    const cells = [
      [tile(1), 0, 0],
      [tile(2), 4, 0],
      [tile(3), 32, 4],
      [tile(1), 32, 8],
    ];
    expect(differenceIn("INFINITE", cells)).toBeNull();
  });

  test("with an animation that stops at a frame of 0 ms, also under a large tile", () => {
    for (const [millis, shown] of [
      [0, 1],
      [120, 2],
      [200, 3],
      [320, 3],
      [1000, 3],
    ]) {
      while (machine.millis < millis) machine.runFrame();
      expect(
        differenceIn(
          "STOPPING",
          [
            [tile(shown), 0, 0],
            [tile(shown), 0, 12],
            [TREE, 3, 7],
          ],
          MAP,
        ),
      ).toBeNull();
    }
  });
});

test('"tiles": "used" keeps the tiles that a map shows, under their own numbers', () => {
  while (machine.millis < 200) machine.runFrame();
  expect(
    differenceIn("USED", [
      [tile(2), 0, 0],
      [tile(3), 4, 0],
    ]),
  ).toBeNull();
  call("set", 2);
  expect([call("cell", 0), call("cell", 1)]).toEqual([2, 4]);

  const files = { "tiles.png": png(noise(1, 256, 128)) };
  const sizeOf = (...map) => pack(...map, files).flash.bytes().length;
  const level = tiledMap(1, 1, 16, 16, [{ data: [3] }]);
  expect(sizeOf("a.tmj", level, {})).toBeGreaterThan(65_536);
  expect(sizeOf("a.tmj", level, { tiles: "used" })).toBeLessThan(700);
  expect(sizeOf("a.csv", "3", { tiles: "used", tileSet: "/p/tiles.png" })).toBeLessThan(700);
});

test.each(
  [
    "walls|pond||1 2 3 4|0 7 0|-",
    "walls|ramp||6 2 10 10|0 7 0|-",
    "walls|plank||8 10 2 6|0 7 0|-",
    "walls|coin||16 28 4 4|2 7 0|-",
    "lava|bat|enemy|100 16 4 4|6 1 1|-",
    "lava|boss|enemy|100 12 8 8|6 -3 0|Grüß\ndich",
  ].map((expected, index) => [expected, index]),
)("firmware reads the object %j", (expected, index) => {
  logged.length = 0;
  call("show", index);
  expect(logged.join("|")).toBe(expected);
});

test("firmware panics at a property that is no number, and at a tile that was left out", async () => {
  const [first, second] = [await restart(), await restart()];
  expect(() => first.call("misread")).toThrow("read it with getString");
  second.call("draw", names.indexOf("USED"));
  expect(() => second.call("set", 1)).toThrow('"used" left it out');
});

describe("a warning", () => {
  test("starts with the map's file", async () => {
    expect((await buildProject(dir)).warnings).toContainEqual(
      expect.stringMatching(
        /objects.tmx: warning: ellipse objects are kept as their bounding boxes: "pond"$/,
      ),
    );
  });

  const properties = [{ name: "it", type: "int", value: 1 }];
  const object = (fields) => json({ type: "objectgroup", objects: [{ name: "it", ...fields }] });
  const twoSets = (second) => ({
    tilesets: [
      { firstgid: 1, source: "sets/tiles.tsx" },
      { firstgid: 5, ...second },
    ],
  });
  // Only its first pixel is translucent.
  const SHADOW = encodePng({ width: 8, height: 8, data: new Uint8Array(256).fill(255).fill(100, 0, 4) });
  const layer = { name: "it", data: [1] };
  test.each([
    ['polyline objects are kept as their bounding boxes: "it"', object({ polyline: [{ x: 1, y: 1 }] })],
    ['text objects are kept as their bounding boxes: "it"', object({ text: { text: "Hello" } })],
    ['rotated objects are kept as their bounding boxes: "it"', object({ rotation: 45 })],
    [
      'a class or a list are left out: "it"',
      object({ properties: [{ name: "it", type: "class", value: {} }] }),
    ],
    ['kept only as text: "it"', object({ properties: [{ name: "it", type: "float", value: 0.5 }] })],
    ['as sprites: "coin"', json({ data: [0, 0, 0, 0, 0, 0] }, { tileoffset: { x: 1 } })],
    ['properties of the map are left out: "it"', json(undefined, {}, { properties: { it: "of Tiled 1.0" } })],
    ['properties of layers are left out: "it"', json({ data: CELLS, properties })],
    ['tiles in layers are left out: "it"', json(undefined, { tiles: [{ id: 0, properties }] })],
    ['background colour is left out: "#102030"', json(undefined, {}, { backgroundcolor: "#102030" })],
    [
      "collision shapes are left out",
      json(undefined, { tiles: [{ id: 0, objectgroup: { objects: [{ width: 2 }] } }] }),
    ],
    ['numbered afresh, as in Tiled; check the map there: "tiles"', json(undefined, { columns: 3 })],
    ['under half opaque: "tiles"', json(undefined, { image: "shadow.png" })],
    ['firmware can open only the first: "it"', tiledMap(1, 1, 4, 4, [layer, layer])],
    [
      'hidden or empty are left out: "ground"',
      json({ type: "imagelayer", image: "lost.png", visible: false }),
    ],
    ['draws in between: "ground"', json({ data: CELLS, opacity: 0.5 })],
    [
      "cannot be read: cannot read",
      json({ data: [5, 0, 0, 0, 0, 0], visible: false }, {}, twoSets({ source: "lost.tsx" })),
    ],
    [
      "moved 4 pixels right and 0 down",
      json({ chunks: [{ x: -1, y: 0, width: 1, height: 1, data: [1] }] }, {}, { infinite: true }),
    ],
  ])("says: %s", (message, content) => {
    expect(pack("map.tmj", content, {}, { ...FILES, "shadow.png": SHADOW }).map.warnings).toEqual([
      expect.stringContaining(message),
    ]);
  });
});

test("the fonts get the characters of an object's layer", () => {
  const { flash } = pack("map.tmj", json({ type: "objectgroup", name: "Pièges", objects: [{}] }));
  const sizeWith = (name) => {
    flash.fonts.add(name, "one.font", {
      read: () => Buffer.from(`height 1\nbaseline 1\nglyphs ${name}\n#`),
    })();
    return flash.contents().find((part) => part.name === name).bytes;
  };
  expect(sizeWith("è")).toBeGreaterThan(sizeWith("ü"));
});
