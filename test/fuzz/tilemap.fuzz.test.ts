import { test } from "vitest";
import { FILES, FORMS, pack } from "../kit/maps.js";
import { tiledMap } from "../kit/rig.js";
import { fuzz } from "../support/fuzz.js";

test("a damaged Tiled map is packed or refused", () => {
  fuzz(Object.values(FORMS), (bytes) => pack("map.tmx", bytes), 1000);
});

test("a damaged tile set is packed or refused", () => {
  const samples = [FILES["sets/tiles.tsx"], FILES["sets/tiles.tsj"]];
  fuzz(samples, (bytes) => pack("map.tmx", FORMS["outside.tmx"], {}, { ...FILES, "sets/tiles.tsx": bytes }));
});

test("a damaged CSV level is packed or refused", () => {
  fuzz(["1,0,2\n4,3,1\n", '0;-1;"1"\r\n-2147483647;2;0'], (bytes) => {
    pack("level.csv", bytes);
    pack("level.csv", bytes, { tiles: "/p/tiles.png", tileSize: 4 });
  });
});

test("a damaged map with images, large tiles and shapes is packed or refused", () => {
  const layers = [
    { type: "imagelayer", image: "tiles.png", repeatx: true, offsety: 2, tintcolor: "#80ff00ff" },
    { chunks: [{ x: -1, y: 0, width: 2, height: 1, data: [1, 2] }], opacity: 0.5 },
    { type: "objectgroup", objects: [{ rotation: 30, polygon: [{ x: 1, y: 2 }], properties: { a: 1 } }] },
  ];
  const sample = tiledMap(
    2,
    1,
    4,
    4,
    layers,
    { tileheight: 8, tileoffset: { x: 1, y: 1 } },
    { infinite: true },
  );
  fuzz([sample], (bytes) => pack("map.tmj", bytes));
});
