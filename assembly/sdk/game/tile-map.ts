// A map in flash, as host/toolchain/assets/tilemap/encode.ts writes it.
import { panic } from "../console";
import { flashRead16, flashRead32 } from "../devices";
import { flash_read8, millis } from "../handset";
import { MapObject, ObjectWord } from "./map-object";
import { wordOf } from "./words";

export const enum MapWord {
  TILE_WIDTH,
  TILE_HEIGHT,
  TILE_COUNT,
  TILES,
  HAS_PICTURES,
  CELL_BYTES,
  LAYER_COUNT,
  LAYERS,
  OBJECT_COUNT,
  OBJECTS,
  PARALLAX_ORIGIN_X,
  PARALLAX_ORIGIN_Y,
}

export const enum LayerWord {
  NAME,
  CELLS,
  COLUMNS,
  ROWS,
  X,
  Y,
  PARALLAX_X,
  PARALLAX_Y,
  HIDDEN,
  COUNT,
}

/** Layers of tiles, and objects. The build makes one of each "tilemap" that the manifest lists. */
@unmanaged
export class TileMap {
  get objectCount(): i32 {
    return wordOf(this, MapWord.OBJECT_COUNT);
  }

  object(index: i32): MapObject {
    if (<u32>index >= <u32>this.objectCount) panic("TileMap has no object of this number");
    return changetype<MapObject>(wordOf(this, MapWord.OBJECTS) + index * ObjectWord.COUNT * 4);
  }
}

/** The address of the tile layer that has this name. With no name, the first. */
export function findLayer(map: TileMap, name: string): i32 {
  let layer = wordOf(map, MapWord.LAYERS);
  for (let left = wordOf(map, MapWord.LAYER_COUNT); left > 0; left--) {
    if (name.length === 0 || name === changetype<string>(wordOf(layer, LayerWord.NAME))) return layer;
    layer += LayerWord.COUNT * 4;
  }
  panic("TileMap has no tile layer of this name");
  return 0;
}

// A cell is an index into the map's table of tiles, or 0 if it is empty. The tiles come first, by their numbers.
// After them come the cells that look like no plain tile, such as a flipped one or part of an image. Each has an
// entry and a picture of its own, so it is as cheap to draw.
const ENTRY_BYTES = 8;
const FRAME_BYTES = 8;

/** An entry of that table. */
@unmanaged
export class TileEntry {
  static at(table: i32, cell: i32): TileEntry {
    return changetype<TileEntry>(table + (cell - 1) * ENTRY_BYTES);
  }

  /** This is 0 for a tile that is not in the ROM, and for a picture that belongs to no tile of its cell. */
  get tile(): i32 {
    return flashRead16(changetype<i32>(this) + 4);
  }

  get transform(): i32 {
    return flash_read8(changetype<i32>(this) + 6);
  }

  /** The address of the sprite that it shows at present, or 0 if that would be all transparent. */
  get picture(): i32 {
    const frames = flash_read8(changetype<i32>(this) + 7);
    let address = flashRead32(changetype<i32>(this));
    if (frames === 0) return address;
    // The address is of a list of frames. Each is a sprite, and the time at which it ends.
    const time = <u32>millis() % <u32>wordOf(address + (frames - 1) * FRAME_BYTES, 1);
    while (<u32>wordOf(address, 1) <= time) address += FRAME_BYTES;
    return flashRead32(address);
  }
}
