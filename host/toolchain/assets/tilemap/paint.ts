// The handset draws a layer as one picture for each cell, and cannot blend. Whatever else a layer shows, such as
// a tree that is three cells high, a tint or a whole image, is painted here into a picture for each cell.
import { InputError } from "../../../base/errors.js";
import { getOrAdd } from "../../../base/maps.js";
import type { Picture } from "../../../base/picture.js";
import { blankPicture } from "../sheet.js";
import { HALF_OPAQUE } from "../sprite.js";
import { type Frame, type Grid, MAX_CELLS, MAX_FRAMES } from "./model.js";
import { drawOver, type Tint } from "./pictures.js";

/** These bound the build's time and memory. Both are far beyond what a ROM has room for. */
const MOST_PARTS = 2 * MAX_CELLS;
const MOST_PAINTED_PIXELS = 32_000_000;

/** A tile or an image at its place in the world. Stamps of the same tile share their `frames`. */
export interface Stamp {
  frames: Frame[];
  x: number;
  y: number;
  tint: Tint;
}

export type IsPlain = (index: number, stamps: Stamp[]) => boolean;

/** Paints the layers of one map. Cells that look alike get the very same frames. */
export class Painter {
  private readonly ids = new Map<Frame[] | Tint, number>();
  private readonly painted = new Map<string, Frame[]>();
  private pixelsPainted = 0;
  private partsCut = 0;

  constructor(
    private readonly tileWidth: number,
    private readonly tileHeight: number,
  ) {}

  /**
   * Returns the frames of each cell that a stamp reaches, by the cell's index, but for cells that `isPlain` says
   * need none. A translucent layer is mixed with the stamps `beneath` it.
   */
  paint(
    grid: Grid,
    stamps: Iterable<Stamp>,
    beneath: Iterable<Stamp>,
    isPlain: IsPlain,
  ): Map<number, Frame[]> {
    const [own, lower] = [this.byCell(grid, stamps), this.byCell(grid, beneath)];
    const painted = new Map<number, Frame[]>();
    for (const [index, parts] of own) {
      if (!isPlain(index, parts)) painted.set(index, this.framesOf(parts, lower.get(index) ?? []));
    }
    return painted;
  }

  /** Gives each cell the stamps that reach it, placed from its own corner. */
  private byCell(grid: Grid, stamps: Iterable<Stamp>): Map<number, Stamp[]> {
    const { tileWidth, tileHeight } = this;
    const cells = new Map<number, Stamp[]>();
    for (const stamp of stamps) {
      const { width, height } = stamp.frames[0].picture;
      const [x, y] = [stamp.x - grid.x, stamp.y - grid.y];
      const endColumn = Math.min(grid.columns, Math.ceil((x + width) / tileWidth));
      const endRow = Math.min(grid.rows, Math.ceil((y + height) / tileHeight));
      for (let row = Math.max(0, Math.floor(y / tileHeight)); row < endRow; row++) {
        for (let column = Math.max(0, Math.floor(x / tileWidth)); column < endColumn; column++) {
          if (++this.partsCut > MOST_PARTS) throw tooMuch();
          const parts = getOrAdd(cells, row * grid.columns + column, () => []);
          parts.push({ ...stamp, x: x - column * tileWidth, y: y - row * tileHeight });
        }
      }
    }
    return cells;
  }

  private framesOf(own: Stamp[], lower: Stamp[]): Frame[] {
    const keyOf = ({ frames, tint, x, y }: Stamp) => `${this.idOf(frames)} ${this.idOf(tint)} ${x} ${y}`;
    return getOrAdd(this.painted, `${own.map(keyOf)} over ${lower.map(keyOf)}`, () =>
      steps([...own, ...lower]).map(({ start, ms }) => ({ picture: this.pictureAt(start, own, lower), ms })),
    );
  }

  private idOf(thing: Frame[] | Tint): number {
    return getOrAdd(this.ids, thing, () => this.ids.size);
  }

  private pictureAt(time: number, own: Stamp[], lower: Stamp[]): Picture {
    this.pixelsPainted += this.tileWidth * this.tileHeight;
    if (this.pixelsPainted > MOST_PAINTED_PIXELS) throw tooMuch();
    const drawn = (stamps: Stamp[]) => {
      const canvas = blankPicture(this.tileWidth, this.tileHeight);
      for (const { frames, x, y, tint } of stamps)
        drawOver(canvas, frameAt(frames, time).picture, x, y, tint);
      return canvas;
    };
    // With nothing beneath it, a translucent pixel is drawn solid rather than lost.
    const picture = drawn(own.map((stamp) => ({ ...stamp, tint: stamp.tint.with(3, 1) as Tint })));
    if (lower.length === 0) return picture;
    const [background, mixed] = [drawn(lower).data, drawn([...lower, ...own]).data];
    for (let at = 0; at < mixed.length; at += 4) {
      if (picture.data[at + 3] > 0 && background[at + 3] >= HALF_OPAQUE) {
        picture.data.set(mixed.subarray(at, at + 4), at);
      }
    }
    return picture;
  }
}

function tooMuch(): InputError {
  return new InputError("it has far more pictures than a ROM has room for");
}

/** The spans of time in which none of the stamps changes, until all of them start again or stand still. */
function steps(stamps: Stamp[]): { start: number; ms: number }[] {
  const animations = stamps.map(({ frames }) => frames).filter(({ length }) => length > 1);
  const spans = [];
  for (let start = 0; spans.length < MAX_FRAMES; ) {
    const ms = animations.reduce((least, frames) => Math.min(least, frameAt(frames, start).ms), Infinity);
    spans.push({ start, ms });
    start += ms;
    if (ms === Infinity || animations.every((frames) => start % periodOf(frames) === 0)) return spans;
  }
  throw new InputError(
    `animated tiles that overlap need over ${MAX_FRAMES} frames; give them the same timing`,
  );
}

function periodOf(frames: Frame[]): number {
  return frames.reduce((sum, { ms }) => sum + ms, 0);
}

/** The picture that shows at `time`, and for how much longer. */
function frameAt(frames: Frame[], time: number): Frame {
  let left = time % periodOf(frames);
  let index = 0;
  while (left >= frames[index].ms) left -= frames[index++].ms;
  return { picture: frames[index].picture, ms: frames[index].ms - left };
}
