import { dirname } from "node:path";
import { decodeText } from "../../../base/decode-text.js";
import { InputError } from "../../../base/errors.js";
import { type CsvOptions, readCsvMap } from "./csv.js";
import { type ReadFile, type TileMap, tileOf } from "./model.js";
import { readTiledMap } from "./tiled.js";

export { encodeTileMap } from "./encode.js";
export { MAX_MAP_FILE_BYTES } from "./model.js";

/** The manifest's fields for a map. `tiles` is "used", or another name for `tileSet`. */
type MapOptions = CsvOptions & { tiles?: string };

/** `bytes` are those of the file at `path`. */
export function readTileMap(bytes: Uint8Array, path: string, options: MapOptions, read: ReadFile): TileMap {
  const usedOnly = options.tiles === "used";
  const rest = usedOnly ? { ...options, tiles: undefined } : options;
  const map = readEither(decodeText(bytes), path, rest, read);
  return usedOnly ? withUsedTiles(map) : map;
}

function readEither(text: string, path: string, options: MapOptions, read: ReadFile): TileMap {
  const { tiles, tileSet } = options;
  if (!/^\s*[<{]/.test(text) && !/\.(tmx|tmj|json)$/i.test(path)) {
    if (tiles && tileSet) throw new InputError('"tiles" and "tileSet" both name a picture; keep one');
    return readCsvMap(text, { ...options, tileSet: tileSet ?? tiles }, read);
  }
  if (tiles) throw new InputError('"tiles" can only be "used"; a Tiled map names its own tile sets');
  const needless = (["tileSet", "tileSize", "firstTile"] as const).find(
    (option) => options[option] !== undefined,
  );
  if (needless) throw new InputError(`"${needless}" is for a CSV level; a Tiled map names its own tile sets`);
  return readTiledMap(text, dirname(path), read);
}

/** The tiles keep their numbers. An animation holds its own pictures, so those stay too. */
function withUsedTiles(map: TileMap): TileMap {
  if (!map.tiles) throw new InputError('"tiles": "used" needs the picture of the tiles, in "tileSet"');
  const used = new Set(map.objects.map(({ cell }) => tileOf(cell)));
  for (const { cells } of map.layers) for (const cell of cells) used.add(tileOf(cell));
  const tiles = map.tiles.map((frames, index) => (used.has(index + 1) ? frames : null));
  return { ...map, tiles: tiles.slice(0, tiles.findLastIndex(Boolean) + 1) };
}
