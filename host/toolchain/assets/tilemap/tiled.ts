// A map from the Tiled editor. What is left out gets a warning, and what would be drawn wrongly is refused.
import { InputError, withErrorPrefix } from "../../../base/errors.js";
import { quote } from "../../../base/printable.js";
import { LinkedFiles } from "./linked-files.js";
import {
  checkSize,
  MAX_TILE_SIDE,
  type MapObject,
  type ReadFile,
  type TileLayer,
  type TileMap,
} from "./model.js";
import { Omissions } from "./omissions.js";
import { type Bounds, boundsOf, readCells } from "./tiled-cells.js";
import { checked, parseTiledFile, TiledMap } from "./tiled-file.js";
import { type FlatLayer, flatten } from "./tiled-groups.js";
import { LayerReader } from "./tiled-layers.js";
import { ObjectReader } from "./tiled-objects.js";
import { TileSets } from "./tiled-tile-sets.js";

/** Paths in `text` are taken from `dir`. */
export function readTiledMap(text: string, dir: string, read: ReadFile): TileMap {
  const omissions = new Omissions();
  const map = readHeader(text, omissions);
  const flat = flatten(map.layers, omissions);
  const bounds = boundsOf(map, flat);
  checkSize(bounds.columns, bounds.rows, bounds.columns * bounds.rows);
  const [shiftX, shiftY] = shiftOf(map, bounds, omissions);
  const parallaxOrigin: [number, number] = [map.parallaxoriginx + shiftX, map.parallaxoriginy + shiftY];

  const files = new LinkedFiles(read);
  const sets = new TileSets(map, dir, files, omissions);
  const layerReader = new LayerReader(map, { ...bounds, parallaxOrigin }, sets, omissions);
  const objectReader = new ObjectReader(dir, files, sets, omissions);
  const tileLayers: TileLayer[] = [];
  const imageLayers: TileLayer[] = [];
  const objects: MapObject[] = [];
  const add = (layer: FlatLayer): void => {
    const { file } = layer;
    const shifted = { ...layer, name: file.name, x: layer.x + shiftX, y: layer.y + shiftY };
    if (file.type === "tilelayer") {
      tileLayers.push(layerReader.tileLayer(layer, readCells(file, map, bounds)));
    } else if (file.type === "objectgroup") {
      for (const object of file.objects) objects.push(objectReader.read(object, shifted));
    } else if (file.type !== "imagelayer") {
      throw new InputError(`a layer of type ${quote(file.type)} is not supported`);
    } else if (layer.hidden || !(file.image || file.imagedata)) {
      // A hidden image is mostly a sketch that the map was traced from.
      omissions.add("image layers that are hidden or empty are left out", file.name);
    } else {
      imageLayers.push(layerReader.imageLayer(shifted, files.picture(file, dir)));
    }
  };
  for (const layer of flat) withErrorPrefix(`layer ${quote(layer.file.name)}`, () => add(layer));

  // Firmware that names no layer gets the first, which should be one of tiles.
  const layers = [...tileLayers, ...imageLayers];
  noteSharedNames(layers, omissions);
  const tiles = Array.from({ length: sets.count }, (_, index) => {
    const tile = sets.tile(index + 1);
    return tile && sets.fitsCell(tile) ? tile.frames : [];
  });
  const { tilewidth: tileWidth, tileheight: tileHeight } = map;
  return { tileWidth, tileHeight, tiles, layers, objects, parallaxOrigin, warnings: omissions.warnings() };
}

function readHeader(text: string, omissions: Omissions): TiledMap {
  const map = checked(TiledMap, parseTiledFile(text), "map");
  if (map.orientation !== "orthogonal") {
    throw new InputError(
      `the orientation ${quote(map.orientation)} is not supported; only orthogonal maps are`,
    );
  }
  if (Math.max(map.tilewidth, map.tileheight) > MAX_TILE_SIDE) {
    throw new InputError(`a tile is at most ${MAX_TILE_SIDE} pixels along a side`);
  }
  for (const { name } of map.properties) omissions.add("properties of the map are left out", name);
  if (map.backgroundcolor) omissions.add("the background colour is left out", map.backgroundcolor);
  return map;
}

/** Firmware's world starts at 0, 0, so an infinite map that reaches beyond that is moved by this many pixels. */
function shiftOf(map: TiledMap, { left, top }: Bounds, omissions: Omissions): [number, number] {
  const [x, y] = [Math.abs(left) * map.tilewidth, Math.abs(top) * map.tileheight];
  if (x || y) omissions.add(`the map is moved ${x} pixels right and ${y} down, so that it starts at 0, 0`);
  return [x, y];
}

function noteSharedNames(layers: TileLayer[], omissions: Omissions): void {
  const seen = new Set<string>();
  for (const { name } of layers) {
    if (seen.has(name)) omissions.add("layers share a name, and firmware can open only the first", name);
    seen.add(name);
  }
}
