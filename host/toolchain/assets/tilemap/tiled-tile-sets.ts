// The tile sets of a Tiled map. Maps often list sets that they no longer use, so one that cannot be read is
// refused only where a layer shows it.
import { dirname } from "node:path";
import { attempt, InputError, withErrorPrefix } from "../../../base/errors.js";
import { formatCount } from "../../../base/numbers.js";
import type { Picture } from "../../../base/picture.js";
import { printable } from "../../../base/printable.js";
import { shownPath } from "../../../files/paths.js";
import { crop, cutSheet, gridOf } from "../sheet.js";
import { type LinkedFiles, pathFrom } from "./linked-files.js";
import { type Frame, MAX_COUNT, still } from "./model.js";
import type { Omissions } from "./omissions.js";
import { resized } from "./pictures.js";
import { checked, type TiledMap, type TiledTileNotes, TiledTileSet } from "./tiled-file.js";

/** This bounds the memory that the build takes. It is far more than a ROM has room for. */
const MOST_PIXELS = 128_000_000;

export interface TiledTile {
  set: TiledTileSet;
  notes?: TiledTileNotes;
  /** Its own picture, which an animation may never show. */
  picture?: Picture;
  /** What a layer shows of it, at the size that Tiled draws. There are none if it has a `problem`. */
  frames: Frame[];
  offset: [number, number];
  problem?: string;
}

interface NumberedSet {
  /** The map's number for the set's first tile. */
  first: number;
  path?: string;
  /** A collection of images has gaps where tiles were deleted. */
  tiles: (TiledTile | undefined)[];
  problem?: string;
}

export class TileSets {
  private readonly sets: NumberedSet[] = [];
  private pixels = 0;

  /** Paths in `map` are taken from `dir`. */
  constructor(
    private readonly map: TiledMap,
    dir: string,
    private readonly files: LinkedFiles,
    private readonly omissions: Omissions,
  ) {
    for (const listed of map.tilesets.toSorted((a, b) => a.firstgid - b.firstgid)) {
      const { firstgid, source } = listed;
      if (source === undefined) this.add({ first: firstgid, ...this.tilesOf(listed, dir) });
      else this.addFile(firstgid, pathFrom(dir, source));
    }
  }

  /** The highest number that a tile has. */
  get count(): number {
    const last = this.sets.at(-1);
    return last ? last.first + last.tiles.length - 1 : 0;
  }

  /** A set's numbers end where the next one's begin. */
  tile(number: number): TiledTile | undefined {
    const set = this.setOf(number);
    return set?.tiles[number - set.first];
  }

  /** Whether a tile is drawn exactly over its cell, as the handset draws tiles. */
  fitsCell({ frames, offset }: TiledTile): boolean {
    const picture = frames[0]?.picture;
    const { tilewidth, tileheight } = this.map;
    return picture?.width === tilewidth && picture.height === tileheight && !offset[0] && !offset[1];
  }

  /** Why a tile that is in one of the sets has no picture. */
  problemWith(number: number): string | undefined {
    return this.setOf(number)?.problem ?? this.tile(number)?.problem;
  }

  /** The number of the first tile of the set at `path`. A template may use a set that its map does not list. */
  firstOf(path: string): number {
    return (this.sets.find((set) => set.path === path) ?? this.addFile(this.count + 1, path)).first;
  }

  private setOf(number: number): NumberedSet | undefined {
    return this.sets.findLast(({ first }) => first <= number);
  }

  private addFile(first: number, path: string): NumberedSet {
    const file = this.orProblem(() => this.files.parse(path, "a tile set"));
    if ("problem" in file) return this.add({ first, path, tiles: [], problem: file.problem });
    return this.add({
      first,
      path,
      ...withErrorPrefix(shownPath(path), () => this.tilesOf(file.value, dirname(path))),
    });
  }

  private add(set: NumberedSet): NumberedSet {
    this.sets.push(set);
    if (this.count > MAX_COUNT) throw tooMany();
    return set;
  }

  private tilesOf(value: unknown, dir: string): Pick<NumberedSet, "tiles" | "problem"> {
    const set = checked(TiledTileSet, value, "tile set");
    const isCollection = set.image === undefined;
    const sheet = this.orProblem(() => (isCollection ? [] : this.cut(set, dir)));
    const blank = (): TiledTile => ({ set, frames: [], offset: [0, 0] });
    const pictures = "value" in sheet ? sheet.value : [];
    const tiles: NumberedSet["tiles"] = pictures.map((picture) => ({ ...blank(), picture }));
    // Objects still take their numbers and notes from a set whose picture is missing.
    if ("problem" in sheet) tiles.length = Math.min(set.tilecount, MAX_COUNT + 1);
    for (const notes of set.tiles) {
      // Tiled keeps the notes on a tile that has been cut from the picture.
      if (!isCollection && pictures.length > 0 && notes.id >= pictures.length) continue;
      if (notes.id >= MAX_COUNT) throw tooMany();
      tiles[notes.id] = {
        ...blank(),
        ...tiles[notes.id],
        notes,
        ...(isCollection && this.imageOf(notes, dir)),
      };
    }
    for (const tile of tiles) if (tile?.picture) this.addFrames(tile, tile.picture, tiles);
    return { tiles, problem: "problem" in sheet ? sheet.problem : undefined };
  }

  private cut(set: TiledTileSet, dir: string): Picture[] {
    const sheet = this.files.picture(set, dir);
    if (set.tilewidth * set.tileheight === 0) throw new InputError("a tile set's tiles have no size");
    const cut = { width: set.tilewidth, height: set.tileheight, margin: set.margin, spacing: set.spacing };
    if (set.columns && set.columns !== gridOf(sheet, cut)[0]) {
      this.omissions.add(
        "a tile set's picture has changed its width, so its tiles are numbered afresh, as in Tiled; check the map there",
        set.name,
      );
    }
    return cutSheet(sheet, cut);
  }

  /** A tile of a collection is a whole picture, or a rectangle of one. */
  private imageOf(notes: TiledTileNotes, dir: string): Pick<TiledTile, "picture" | "problem"> {
    if (notes.image === undefined) return { problem: "it has no image" };
    const image = this.orProblem(() => this.files.picture(notes, dir));
    if ("problem" in image) return image;
    const { x, y, width, height } = notes;
    const whole = image.value;
    if (!width || !height) return { picture: whole };
    return { picture: crop(whole, x, y, Math.min(width, whole.width), Math.min(height, whole.height)) };
  }

  private addFrames(tile: TiledTile, own: Picture, tiles: NumberedSet["tiles"]): void {
    const steps = tile.notes?.animation ?? [];
    // Tiled's animation stops for good at a frame of 0 ms.
    const stop = steps.findIndex(({ duration }) => duration === 0);
    const frames: Frame[] = [];
    for (const { tileid, duration } of stop < 0 ? steps : steps.slice(0, stop + 1)) {
      const picture = tiles[tileid]?.picture;
      if (!picture) {
        tile.problem = "it is animated with a tile that its set lacks";
        return;
      }
      frames.push({ picture, ms: duration || Infinity });
    }
    const { width, height, offset } = this.placing(own, tile.set);
    this.pixels += width * height * Math.max(1, frames.length);
    if (this.pixels > MOST_PIXELS)
      throw new InputError("the tile sets have far more pixels than a ROM has room for");
    tile.offset = offset;
    tile.frames = (frames.length > 0 ? frames : still(own)).map(({ picture, ms }) => ({
      picture: resized(picture, width, height),
      ms,
    }));
  }

  /** A set may ask for its tiles to be stretched over a cell, or fitted into the middle of one. */
  private placing(picture: Picture, { tileoffset, tilerendersize, fillmode }: TiledTileSet) {
    const box =
      tilerendersize === "grid" ? { width: this.map.tilewidth, height: this.map.tileheight } : picture;
    let [across, down] = [box.width / picture.width, box.height / picture.height];
    if (fillmode === "preserve-aspect-fit") across = down = Math.min(across, down);
    const [width, height] = [picture.width * across, picture.height * down].map((side) =>
      Math.max(1, Math.round(side)),
    );
    const offset: [number, number] = [
      Math.round(tileoffset.x * across + (box.width - width) / 2),
      Math.round(tileoffset.y * down - (box.height - height) / 2),
    ];
    return { width, height, offset };
  }

  private orProblem<T>(read: () => T): { value: T } | { problem: string } {
    const outcome = attempt(read);
    if ("value" in outcome) return outcome;
    this.omissions.add(`tiles that no visible layer uses cannot be read: ${printable(outcome.problem)}`);
    return outcome;
  }
}

function tooMany(): InputError {
  return new InputError(`a map has at most ${formatCount(MAX_COUNT)} tiles in its tile sets`);
}
