import { panic } from "../console";
import { IntArray } from "../containers/int-array";
import { flashRead16 } from "../devices";
import { Fixed } from "../fixed";
import { clip, origin } from "../graphics/clip";
import { Transform } from "../graphics/sprite";
import { flash_read8 } from "../handset";
import { drawTile } from "./draw-tile";
import { findLayer, LayerWord, MapWord, TileEntry, TileMap } from "./tile-map";
import { View } from "./view";
import { wordOf } from "./words";

const MOST_ANIMATED = 4;

/** One layer of a map, placed in the world, after MIDP's TiledLayer. Tiles are numbered from 1, and 0 is none. */
@unmanaged
export class TileLayer {
  /** Where its top left corner lies. */
  x: i32;
  y: i32;
  /** How fast it scrolls with a view: `Fixed.ONE` for the world itself, and less for what is far away. */
  parallaxX: i32;
  parallaxY: i32;
  /** A hidden layer is not drawn. It still collides. */
  hidden: bool;
  private cellBytes: u8;
  private columnCount: u16;
  private rowCount: u16;
  private cellWidth: u16;
  private cellHeight: u16;
  private tileCount: u16;
  private firstSolid: i32;
  private lastSolid: i32;
  private map: TileMap;
  private tiles: i32;
  private cellsInFlash: i32;
  private cellsInRam: usize;
  /** Each holds four tile numbers: those that `setAnimatedTile` was given, and what they show. */
  private animated: u64;
  private shown: u64;

  /** Starts on the map's tile layer of this name, or on its first. */
  open(map: TileMap, name: string = ""): void {
    const layer = findLayer(map, name);
    this.x = wordOf(layer, LayerWord.X);
    this.y = wordOf(layer, LayerWord.Y);
    this.parallaxX = wordOf(layer, LayerWord.PARALLAX_X);
    this.parallaxY = wordOf(layer, LayerWord.PARALLAX_Y);
    this.hidden = wordOf(layer, LayerWord.HIDDEN) !== 0;
    this.cellsInFlash = wordOf(layer, LayerWord.CELLS);
    this.cellsInRam = 0;
    this.map = map;
    this.cellBytes = <u8>wordOf(map, MapWord.CELL_BYTES);
    this.columnCount = <u16>wordOf(layer, LayerWord.COLUMNS);
    this.rowCount = <u16>wordOf(layer, LayerWord.ROWS);
    this.cellWidth = <u16>wordOf(map, MapWord.TILE_WIDTH);
    this.cellHeight = <u16>wordOf(map, MapWord.TILE_HEIGHT);
    this.tileCount = <u16>wordOf(map, MapWord.TILE_COUNT);
    this.tiles = wordOf(map, MapWord.TILES);
    this.animated = 0;
    this.setSolidTiles(1, this.tileCount);
  }

  get columns(): i32 {
    return this.columnCount;
  }

  get rows(): i32 {
    return this.rowCount;
  }

  get tileWidth(): i32 {
    return this.cellWidth;
  }

  get tileHeight(): i32 {
    return this.cellHeight;
  }

  get width(): i32 {
    return this.columns * this.tileWidth;
  }

  get height(): i32 {
    return this.rows * this.tileHeight;
  }

  /** The column that a point of the world lies in. It may be outside the layer. */
  columnAt(x: i32): i32 {
    this.checkOpen();
    return divideDown(x - this.x, this.tileWidth);
  }

  rowAt(y: i32): i32 {
    this.checkOpen();
    return divideDown(y - this.y, this.tileHeight);
  }

  /** The tile in a cell, flipped or not. Outside the layer there is none. */
  getCell(column: i32, row: i32): i32 {
    const cell = this.cellAt(column, row);
    return cell <= <i32>this.tileCount ? cell : TileEntry.at(this.tiles, cell).tile;
  }

  /** How the map flips or turns the tile in a cell. */
  getTransform(column: i32, row: i32): Transform {
    const cell = this.cellAt(column, row);
    return cell === 0 ? Transform.NONE : TileEntry.at(this.tiles, cell).transform;
  }

  /** Moves the cells from flash into `cells`, so that `setCell` can change them. */
  copyToRam(cells: IntArray<u16>): void {
    const count = this.columns * this.rows;
    if (cells.length < count) panic("TileLayer.copyToRam needs an item for each cell");
    for (let i = 0; i < count; i++) cells[i] = <u16>this.read(i);
    this.cellsInRam = cells.data;
  }

  setCell(column: i32, row: i32, tile: i32): void {
    if (this.cellsInRam === 0) panic("TileLayer's cells are in flash; call copyToRam before setCell");
    if (!this.contains(column, row)) panic("TileLayer.setCell's cell is outside the layer");
    this.checkTile(tile);
    store<u16>(this.cellsInRam + (row * this.columns + column) * 2, tile);
  }

  /** Draws `shown` wherever the layer has `tile` unflipped. Up to four tiles of a layer can be changed so. */
  setAnimatedTile(tile: i32, shown: i32): void {
    this.checkTile(tile);
    this.checkTile(shown);
    if (tile === 0) panic("TileLayer cannot animate its empty cells");
    const animated = changetype<usize>(this) + offsetof<TileLayer>("animated");
    for (let slot = 0; slot < MOST_ANIMATED; slot++) {
      const held = <i32>load<u16>(animated + slot * 2);
      if (held !== tile && held !== 0) continue;
      store<u16>(animated + slot * 2, tile);
      store<u16>(changetype<usize>(this) + offsetof<TileLayer>("shown") + slot * 2, shown);
      return;
    }
    panic("TileLayer.setAnimatedTile takes four tiles at most; animate more in the tile set");
  }

  /** Only tiles from `first` to `last` collide. At first, all do. */
  setSolidTiles(first: i32, last: i32): void {
    this.firstSolid = max(1, first);
    this.lastSolid = last;
  }

  isSolid(column: i32, row: i32): bool {
    const tile = this.getCell(column, row);
    return tile >= this.firstSolid && tile <= this.lastSolid;
  }

  /** Draws all that the clip shows. Given the view that it is drawn in, it scrolls by its parallax. */
  draw(view: View | null = null): void {
    this.checkOpen();
    if (wordOf(this.map, MapWord.HAS_PICTURES) === 0) {
      panic('TileLayer has no pictures to draw; give its map "tiles" in handset.json');
    }
    if (this.hidden) return;
    if (!view) this.drawAt(this.x, this.y);
    else {
      // As in Tiled, all layers line up when the view's centre is on the map's parallax origin.
      const awayX = view.x + (view.width >> 1) - wordOf(this.map, MapWord.PARALLAX_ORIGIN_X);
      const awayY = view.y + (view.height >> 1) - wordOf(this.map, MapWord.PARALLAX_ORIGIN_Y);
      this.drawAt(
        this.x + Fixed.mul(awayX, Fixed.ONE - this.parallaxX),
        this.y + Fixed.mul(awayY, Fixed.ONE - this.parallaxY),
      );
    }
  }

  /** For the SDK's own use: the address of the sprite that a cell shows, or 0. */
  pictureAt(column: i32, row: i32): i32 {
    return this.pictureOf(this.cellAt(column, row));
  }

  private drawAt(x: i32, y: i32): void {
    const width = this.tileWidth;
    const height = this.tileHeight;
    const firstColumn = max(0, divideDown(clip.left - origin.x - x, width));
    const lastColumn = min(this.columns - 1, divideDown(clip.right - 1 - origin.x - x, width));
    const lastRow = min(this.rows - 1, divideDown(clip.bottom - 1 - origin.y - y, height));
    for (let row = max(0, divideDown(clip.top - origin.y - y, height)); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = this.read(row * this.columns + column);
        if (cell === 0) continue;
        const picture = this.pictureOf(cell);
        if (picture !== 0) drawTile(picture, x + column * width, y + row * height, width, height);
      }
    }
  }

  private pictureOf(cell: i32): i32 {
    let shown = this.shown;
    for (let animated = this.animated; animated !== 0; animated >>= 16) {
      if (<i32>(<u16>animated) === cell) {
        cell = <u16>shown;
        break;
      }
      shown >>= 16;
    }
    return cell === 0 ? 0 : TileEntry.at(this.tiles, cell).picture;
  }

  private contains(column: i32, row: i32): bool {
    return <u32>column < <u32>this.columns && <u32>row < <u32>this.rows;
  }

  private cellAt(column: i32, row: i32): i32 {
    return this.contains(column, row) ? this.read(row * this.columns + column) : 0;
  }

  @inline
  private read(index: i32): i32 {
    if (this.cellsInRam !== 0) return load<u16>(this.cellsInRam + index * 2);
    if (this.cellBytes === 1) return flash_read8(this.cellsInFlash + index);
    return flashRead16(this.cellsInFlash + index * 2);
  }

  private checkOpen(): void {
    if (this.cellBytes === 0) panic("TileLayer has no map; call open first");
  }

  private checkTile(tile: i32): void {
    if (<u32>tile > <u32>this.tileCount || (tile > 0 && TileEntry.at(this.tiles, tile).tile === 0)) {
      panic('TileLayer has no tile of this number: its tile set lacks it, or "tiles": "used" left it out');
    }
  }
}

/** `/` rounds towards zero, which would put the pixels just left of a layer in its first column. */
function divideDown(value: i32, divisor: i32): i32 {
  return value >= 0 ? value / divisor : ~(~value / divisor);
}
