// One small map, in each form in which Tiled can save it.
import { deflateSync, gzipSync } from "node:zlib";
import { InputError } from "../../host/base/errors.js";
import { Flash } from "../../host/toolchain/assets/flash.js";
import { encodeTileMap, readTileMap } from "../../host/toolchain/assets/tilemap/index.js";
import { ACROSS, DIAGONAL, noise, png, tiledMap } from "./rig.js";

export const CELLS = [1, 0, 2 + ACROSS, 4, 3 + DIAGONAL, 1];
export const SHEET = noise(1, 8, 8, 10);
const BYTES = Buffer.from(Uint32Array.from(CELLS).buffer);
/** A Zstandard frame's magic number and size, then one raw block. */
const ZSTD = Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, BYTES.length, (BYTES.length << 3) | 1, 0, 0, ...BYTES);
const BASE64 = Object.entries({ "": BYTES, zlib: deflateSync(BYTES), gzip: gzipSync(BYTES), zstd: ZSTD }).map(
  ([compression, bytes]) => ({ compression, data: bytes.toString("base64") }),
);

const TILES = [
  {
    id: 0,
    animation: [
      { tileid: 0, duration: 50 },
      { tileid: 1, duration: 70 },
    ],
  },
  { id: 1, type: "coin" },
];
const OBJECTS = [
  { name: "Zoë & co", type: "start", x: 3.6, y: 2, point: true, properties: [{ name: "a", value: "b" }] },
  { class: "door", x: 1, y: 2, width: 3, height: 4 },
  { gid: 2 + ACROSS, x: 4, y: 8, width: 4, height: 4 },
];
const xmlSet = (
  attributes,
  folder,
) => `<tileset ${attributes} name="tiles" tilewidth="4" tileheight="4" columns="2">
  <image source="${folder}tiles.png" width="8" height="8"/>
  <tile id="0"><animation><frame tileid="0" duration="50"/><frame tileid="1" duration="70"/></animation></tile>
  <tile id="1" class="coin"/></tileset>`;

export const json = (layer = { data: CELLS }, tileSet = {}, more = {}) => {
  const group = {
    type: "group",
    offsetx: 2,
    parallaxx: 0.5,
    layers: [{ type: "tilelayer", name: "ground", offsetx: 1, ...layer }],
  };
  return tiledMap(
    3,
    2,
    4,
    4,
    [group, { type: "objectgroup", offsety: 10, objects: OBJECTS }],
    { tiles: TILES, ...tileSet },
    more,
  );
};

const tmx = (data, tileSet = xmlSet('firstgid="1"', "")) => `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="4" tileheight="4" infinite="0">
 <editorsettings><export target="a.csv" format="csv"/></editorsettings>${tileSet}
 <group offsetx="2" parallaxx="0.5"><layer name="ground" width="3" height="2" offsetx="1">${data}</layer></group>
 <objectgroup offsety="10">
  <object id="1" name="Zoë &amp; co" type="start" x="3.6" y="2"><properties><property name="a" value="b"/></properties><point/></object>
  <object id="2" class="door" x="1" y="2" width="3" height="4"/>
  <object id="3" gid="${2 + ACROSS}" x="4" y="8" width="4" height="4"/>
 </objectgroup>
</map>`;
const CSV_DATA = `<data encoding="csv">\n${CELLS.slice(0, 3)},\n${CELLS.slice(3)}\n</data>`;

export const FORMS = {
  "plain.tmj": json(),
  "outside.json": json(undefined, {}, { tilesets: [{ firstgid: 1, source: "sets/tiles.tsj" }] }),
  "mixed.json": json(undefined, {}, { tilesets: [{ firstgid: 1, source: "sets\\tiles.tsx" }] }),
  "csv.tmx": tmx(CSV_DATA),
  "windows.tmx": `\ufeff${tmx(CSV_DATA).replaceAll("\n", "\r\n")}`,
  "outside.tmx": tmx(CSV_DATA, '<tileset firstgid="1" source="sets/tiles.tsx"/>'),
  "infinite.tmj": json(
    { chunks: [{ x: 0, y: 0, width: 3, height: 2, data: CELLS }] },
    {},
    { infinite: true, width: 0 },
  ),
  "infinite.tmx": tmx(
    `<data encoding="csv"><chunk x="0" y="1" width="3" height="1">${CELLS.slice(3)}</chunk>
      <chunk x="0" y="0" width="3" height="1">${CELLS.slice(0, 3)}</chunk></data>`,
  ).replace('infinite="0"', 'infinite="1"'),
  "embedded.tmx": tmx(CSV_DATA).replace(
    /<image .*>/,
    `<image format="png"><data encoding="base64">${Buffer.from(png(SHEET)).toString("base64")}</data></image>`,
  ),
  "elements.tmx": tmx(
    `<data>${CELLS.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("")}</data>`,
  ),
  ...Object.fromEntries(
    BASE64.flatMap(({ compression, data }) => [
      [`base64${compression}.tmj`, json({ encoding: "base64", compression, data })],
      [
        `base64${compression}.tmx`,
        tmx(`<data encoding="base64" compression="${compression}">\n ${data}\n</data>`),
      ],
    ]),
  ),
};

export const FILES = {
  "tiles.png": png(SHEET),
  "sets/tiles.tsx": xmlSet("", "../"),
  "sets/tiles.tsj": JSON.stringify({
    name: "tiles",
    tilewidth: 4,
    tileheight: 4,
    image: "../tiles.png",
    tiles: TILES,
  }),
};

/** Reads and packs a map whose other files are in memory, under /p. */
export function pack(name, content, options = {}, files = FILES) {
  const read = (path) => {
    const file = files[path.replace(/^.*?[\\/]p[\\/]/, "").replaceAll("\\", "/")];
    if (!file) throw new InputError("cannot read this file");
    return Buffer.from(file);
  };
  const [map, flash] = [readTileMap(Buffer.from(content), `/p/${name}`, options, read), new Flash()];
  encodeTileMap(map, "MAP", flash);
  return { map, flash };
}
