// The form of a map in flash; see assembly/sdk/game/tile-map.ts and map-object.ts.
import { InputError } from "../../../base/errors.js";
import { getOrAdd } from "../../../base/maps.js";
import { formatCount } from "../../../base/numbers.js";
import type { Picture } from "../../../base/picture.js";
import type { Flash } from "../flash.js";
import { encodeSprite, isBlank } from "../sprite.js";
import {
  type Frame,
  MAX_COUNT,
  MAX_FRAMES,
  type MapObject,
  type TileLayer,
  type TileMap,
  tileOf,
  transformOf,
} from "./model.js";
import { transformedFrames } from "./pictures.js";

const FIXED_ONE = 0x10000;
const ENTRY_BYTES = 8;
/** Firmware reads this as the highest unsigned time, so a frame that ends then never ends. */
const NEVER = -1;

type Add = (bytes: Uint8Array) => number;

/** Adds the map to flash under `name`, and returns its address. Maps that share tiles share their pictures there. */
export function encodeTileMap(map: TileMap, name: string, flash: Flash): number {
  const add: Add = (bytes) => flash.addShared(name, bytes);
  const table = new TileTable(map);
  const indices = map.layers.map((layer) => table.indicesOf(layer));
  const cellBytes = table.entries.length > 0xff ? 2 : 1;
  const layers = map.layers.flatMap((layer, i) => [
    flash.addText(layer.name),
    add(cellBytes === 1 ? Uint8Array.from(indices[i]) : new Uint8Array(indices[i].buffer)),
    ...[layer.columns, layer.rows, layer.x, layer.y],
    ...[layer.parallaxX * FIXED_ONE, layer.parallaxY * FIXED_ONE, Number(layer.hidden)],
  ]);
  const objects = map.objects.flatMap((object) => objectWords(object, flash, add));
  return add(
    words([
      ...[map.tileWidth, map.tileHeight],
      ...[table.tileCount, add(encodeEntries(table.entries, add)), Number(map.tiles !== null), cellBytes],
      ...[map.layers.length, add(words(layers)), map.objects.length, add(words(objects))],
      ...map.parallaxOrigin,
    ]),
  );
}

function objectWords(object: MapObject, flash: Flash, add: Add): number[] {
  const { name, type, layer, x, y, width, height, cell, properties } = object;
  const text = (value: string) => {
    flash.fonts.use(value);
    return flash.addText(value);
  };
  const values = [...properties].flatMap(([key, value]) => {
    const integer = integerOf(value);
    return [flash.addText(key), text(value), Number(integer !== null), integer ?? 0];
  });
  return [
    ...[text(name), text(type), text(layer)],
    ...[x, y, width, height, tileOf(cell), transformOf(cell)],
    add(words([properties.size, ...values])),
  ];
}

/** Old maps keep every property as text, so the text decides whether it is also a number. */
function integerOf(text: string): number | null {
  if (/^(true|false)$/.test(text)) return Number(text === "true");
  const value = /^[-+]?\d+(\.0*)?$/.test(text) ? Number(text) : Number.NaN;
  return value === (value | 0) ? value : null;
}

interface Entry {
  /** This is 0 for a tile that is left out, and for a picture that only spills into a cell. */
  tile: number;
  transform: number;
  frames: Frame[];
}

/** An entry for each tile, and then one for each flipped or painted look that a cell has. */
class TileTable {
  readonly tileCount: number;
  readonly entries: Entry[];
  /** The keys are a cell's painted frames, if it has any, and then the cell. */
  private readonly known = new Map<Frame[] | undefined, Map<number, number>>();

  constructor(private readonly map: TileMap) {
    const highest = ({ cells }: TileLayer) => cells.reduce((most, cell) => Math.max(most, tileOf(cell)), 0);
    this.tileCount = map.tiles?.length ?? Math.max(...map.layers.map(highest));
    this.entries = Array.from({ length: this.tileCount }, (_, i) => {
      const isLeftOut = map.tiles?.[i] === null;
      return { tile: isLeftOut ? 0 : i + 1, transform: 0, frames: this.framesOf(i + 1, 0) };
    });
  }

  indicesOf({ cells, painted }: TileLayer): Uint16Array {
    return Uint16Array.from(cells, (cell, i) => {
      const frames = painted?.get(i);
      if (!frames && (tileOf(cell) === 0 || transformOf(cell) === 0)) return tileOf(cell);
      const indexOfCell = getOrAdd(this.known, frames, () => new Map());
      return getOrAdd(indexOfCell, cell, () => this.add(cell, frames));
    });
  }

  private add(cell: number, painted?: Frame[]): number {
    const [tile, transform] = [tileOf(cell), transformOf(cell)];
    if (tile === 0 && painted?.every(({ picture }) => isBlank(picture))) return 0;
    if (this.entries.length >= MAX_COUNT) {
      throw new InputError(
        `a map has at most ${formatCount(MAX_COUNT)} tiles, with the flipped ones and the parts of large ones`,
      );
    }
    return this.entries.push({ tile, transform, frames: painted ?? this.framesOf(tile, transform) });
  }

  private framesOf(tile: number, transform: number): Frame[] {
    return transformedFrames(this.map.tiles?.[tile - 1] ?? [], transform);
  }
}

function encodeEntries(entries: Entry[], add: Add): Uint8Array {
  const addPicture = (picture?: Picture) => (picture && !isBlank(picture) ? add(encodeSprite(picture)) : 0);
  const addAnimation = ({ tile, frames }: Entry) => {
    let end = 0;
    const timed = frames.slice(0, MAX_FRAMES).flatMap(({ picture, ms }) => {
      if (ms !== Infinity) end += ms;
      return [addPicture(picture), ms === Infinity ? NEVER : end];
    });
    if (frames.length <= MAX_FRAMES && end < 2 ** 31) return add(words(timed));
    throw new InputError(
      `the animation of tile ${tile} is too long: the most is ${MAX_FRAMES} frames, and 24 days`,
    );
  };
  const table = Buffer.alloc(entries.length * ENTRY_BYTES);
  for (const [index, entry] of entries.entries()) {
    const { tile, transform, frames } = entry;
    const isAnimated = frames.length > 1;
    const at = index * ENTRY_BYTES;
    table.writeUInt32LE(isAnimated ? addAnimation(entry) : addPicture(frames[0]?.picture), at);
    table.writeUInt16LE(tile, at + 4);
    table.set([transform, isAnimated ? frames.length : 0], at + 6);
  }
  return table;
}

/** Tiled's positions may have fractions. They go to the nearest pixel. */
function words(values: number[]): Uint8Array {
  return new Uint8Array(Int32Array.from(values, Math.round).buffer);
}
