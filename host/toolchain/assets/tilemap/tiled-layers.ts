// The layers of a Tiled map that are drawn: those of tiles, and images, which become layers of tiles too.
import { InputError } from "../../../base/errors.js";
import { LCD_HEIGHT, LCD_WIDTH } from "../../../base/layout.js";
import { getOrAdd } from "../../../base/maps.js";
import { formatCount } from "../../../base/numbers.js";
import type { Picture } from "../../../base/picture.js";
import { quote } from "../../../base/printable.js";
import {
  checkSize,
  type Frame,
  type Grid,
  MAX_COUNT,
  SWAP_AXES,
  still,
  type TileLayer,
  tileOf,
  transformOf,
} from "./model.js";
import type { Omissions } from "./omissions.js";
import { type IsPlain, Painter, type Stamp } from "./paint.js";
import { isTranslucent, transformedFrames } from "./pictures.js";
import type { TiledMap, TiledObject } from "./tiled-file.js";
import { type FlatLayer, NO_TINT } from "./tiled-groups.js";
import { shapeOf } from "./tiled-objects.js";
import type { TiledTile, TileSets } from "./tiled-tile-sets.js";

const FASTEST_PARALLAX = 1000;
const TRANSLUCENT = "translucent pixels are drawn solid, or left out if under half opaque";
const NOTHING: Frame[] = [];

/** The part of the world that a map covers, in cells, and where its layers' parallax starts from. */
interface World {
  columns: number;
  rows: number;
  parallaxOrigin: [number, number];
}

interface Shown extends Pick<TileLayer, "parallaxX" | "parallaxY"> {
  stamps(): Iterable<Stamp>;
}

/** Takes a map's layers from the back to the front. */
export class LayerReader {
  private readonly painter: Painter;
  /** The visible layers so far. A translucent one is mixed with them. */
  private readonly shown: Shown[] = [];
  private readonly framesByCell = new Map<number, Frame[]>();
  private cellCount = 0;

  constructor(
    private readonly map: TiledMap,
    private readonly world: World,
    private readonly sets: TileSets,
    private readonly omissions: Omissions,
  ) {
    this.painter = new Painter(map.tilewidth, map.tileheight);
  }

  tileLayer(layer: FlatLayer, cells: Uint32Array): TileLayer {
    const { columns, rows } = this.world;
    const grid = this.counted({ x: Math.round(layer.x), y: Math.round(layer.y), columns, rows });
    const irregular = new Set([...new Set(cells)].filter((cell) => !this.isRegular(cell, layer, cells)));
    // A hidden layer is mostly there for collisions, and its colour only for the map's maker.
    const tint = layer.hidden ? NO_TINT : layer.tint;
    const stamps = () => this.tileStamps(cells, grid, tint);
    const beneath = this.stack(layer, stamps);
    if (irregular.size === 0 && tint === NO_TINT) return layerOf(layer, grid, cells);
    // A cell that shows nothing but its own tile stays that tile, so that firmware can animate it.
    const isPlain: IsPlain = (index, { length }) =>
      tint === NO_TINT && length === 1 && tileOf(cells[index]) !== 0 && !irregular.has(cells[index]);
    const painted = this.painter.paint(grid, stamps(), beneath, isPlain);
    for (const [index, cell] of cells.entries()) {
      // An offset can move a tile clear of its cell.
      if (irregular.has(cell) && !painted.has(index)) painted.set(index, NOTHING);
    }
    return { ...layerOf(layer, grid, cells), painted };
  }

  imageLayer(layer: FlatLayer, picture: Picture): TileLayer {
    const { tilewidth, tileheight } = this.map;
    const { columns, rows, parallaxOrigin } = this.world;
    const { repeatx, repeaty } = layer.file;
    const [left, width] = coverage(
      Math.round(layer.x),
      picture.width,
      repeatx && seenRange(columns * tilewidth, LCD_WIDTH, layer.parallaxX, parallaxOrigin[0]),
    );
    const [top, height] = coverage(
      Math.round(layer.y),
      picture.height,
      repeaty && seenRange(rows * tileheight, LCD_HEIGHT, layer.parallaxY, parallaxOrigin[1]),
    );
    const grid = this.counted({
      x: left,
      y: top,
      columns: Math.ceil(width / tilewidth),
      rows: Math.ceil(height / tileheight),
    });
    if (isTranslucent(picture)) this.omissions.add(TRANSLUCENT, layer.file.name);
    const frames = still(picture);
    function* stamps(): Iterable<Stamp> {
      for (let y = top; y < top + height; y += picture.height) {
        for (let x = left; x < left + width; x += picture.width) yield { frames, x, y, tint: layer.tint };
      }
    }
    const cells = new Uint32Array(grid.columns * grid.rows);
    const painted = this.painter.paint(grid, stamps(), this.stack(layer, stamps), () => false);
    return { ...layerOf(layer, grid, cells), painted };
  }

  private counted(grid: Grid): Grid {
    this.cellCount += grid.columns * grid.rows;
    checkSize(grid.columns, grid.rows, this.cellCount);
    return grid;
  }

  /** Puts a layer on top of those so far, and returns what shows through it. */
  private stack(layer: FlatLayer, stamps: () => Iterable<Stamp>): Iterable<Stamp> {
    const { parallaxX, parallaxY, hidden, blendMode, tint } = layer;
    if (!(Math.max(Math.abs(parallaxX), Math.abs(parallaxY)) <= FASTEST_PARALLAX)) {
      throw new InputError(`a parallax factor is at most ${FASTEST_PARALLAX}`);
    }
    if (blendMode !== "normal" && !hidden) {
      throw new InputError(`the blend mode ${quote(blendMode)} is not supported, except on a hidden layer`);
    }
    if (hidden) return [];
    // Only the layers that scroll with a translucent one can be mixed into it.
    const beneath = this.shown.filter(
      (lower) => lower.parallaxX === parallaxX && lower.parallaxY === parallaxY,
    );
    this.shown.push({ parallaxX, parallaxY, stamps });
    if (tint[3] === 1) return [];
    this.omissions.add(
      "layers with an opacity are mixed with the layers beneath them, and hide what firmware draws in between",
      layer.file.name,
    );
    return stampsOf(beneath);
  }

  /** Whether the handset draws a cell's tile as it is. Refuses one that cannot be drawn at all. */
  private isRegular(cell: number, { hidden }: FlatLayer, cells: Uint32Array): boolean {
    const number = tileOf(cell);
    if (number === 0) return true;
    const tile = this.sets.tile(number);
    const problem = this.sets.problemWith(number);
    if (problem ? !hidden || number > MAX_COUNT : !tile) {
      const [index, { columns }] = [cells.indexOf(cell), this.world];
      const cause = problem
        ? `cannot be drawn: ${problem}`
        : `has the number ${formatCount(number)}, which no tile set has`;
      throw new InputError(
        `the tile at column ${index % columns}, row ${Math.floor(index / columns)} ${cause}`,
      );
    }
    if (!tile) return false;
    this.noteOmissions(tile);
    const { tilewidth, tileheight } = this.map;
    return this.sets.fitsCell(tile) && (tilewidth === tileheight || !(transformOf(cell) & SWAP_AXES));
  }

  private noteOmissions({ notes, set, frames }: TiledTile): void {
    if (frames.some(({ picture }) => isTranslucent(picture))) this.omissions.add(TRANSLUCENT, set.name);
    for (const { name } of notes?.properties ?? []) {
      this.omissions.add("properties of the tiles in layers are left out", name);
    }
    if (notes?.objectgroup?.objects.some((shape) => !this.coversCell(shape))) {
      this.omissions.add(
        "collision shapes are left out, so tiles collide as whole cells or by pixel",
        set.name,
      );
    }
  }

  private coversCell(shape: TiledObject): boolean {
    const { x, y, width, height, rotation } = shape;
    const hasCellSize = width === this.map.tilewidth && height === this.map.tileheight;
    return hasCellSize && !shapeOf(shape) && !x && !y && !rotation;
  }

  /** Tiled stands a tile on the bottom left corner of its cell. The map's render order decides what overlaps what. */
  private *tileStamps(cells: Uint32Array, grid: Grid, tint: Stamp["tint"]): Iterable<Stamp> {
    const { tilewidth, tileheight, renderorder } = this.map;
    for (let down = 0; down < grid.rows; down++) {
      const row = renderorder.endsWith("up") ? grid.rows - 1 - down : down;
      for (let across = 0; across < grid.columns; across++) {
        const column = renderorder.startsWith("left") ? grid.columns - 1 - across : across;
        const cell = cells[row * grid.columns + column];
        const tile = cell === 0 ? undefined : this.sets.tile(tileOf(cell));
        if (!tile?.frames.length) continue;
        const frames = this.framesOf(cell, tile);
        const x = grid.x + column * tilewidth + tile.offset[0];
        const y = grid.y + (row + 1) * tileheight + tile.offset[1] - frames[0].picture.height;
        yield { frames, x, y, tint };
      }
    }
  }

  private framesOf(cell: number, tile: TiledTile): Frame[] {
    return getOrAdd(this.framesByCell, cell, () => transformedFrames(tile.frames, transformOf(cell)));
  }
}

function* stampsOf(layers: Shown[]): Iterable<Stamp> {
  for (const { stamps } of layers) yield* stamps();
}

function layerOf(layer: FlatLayer, grid: Grid, cells: Uint32Array): TileLayer {
  const { file, parallaxX, parallaxY, hidden } = layer;
  return { name: file.name, ...grid, cells, parallaxX, parallaxY, hidden };
}

/** Along one axis, the part of a layer that a screen can show while its centre is over the map. */
function seenRange(mapSize: number, screenSize: number, parallax: number, origin: number): [number, number] {
  const centres = [0, mapSize].map((centre) => centre * parallax + origin * (1 - parallax));
  return [Math.min(...centres) - screenSize / 2, Math.max(...centres) + screenSize / 2];
}

/** Where an image's first copy starts along one axis, and the length of all. It repeats over `range`, if given. */
function coverage(start: number, size: number, range: [number, number] | false): [number, number] {
  if (!range) return [start, size];
  const first = start + Math.floor((range[0] - start) / size) * size;
  return [first, Math.ceil((range[1] - first) / size) * size];
}
