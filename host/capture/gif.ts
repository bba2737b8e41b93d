// An animated GIF, made a picture at a time. Each image in the file holds only the rectangle that
// changed, with a palette of its own, and a picture that repeats only lengthens the one before it.
import { type Picture, pixelsOf } from "../base/picture.js";
import { type Area, GifFile, type IndexedArea } from "./gif-file.js";
import { CLEAR, colourReducer, indexColours, withoutBlending } from "./palette.js";

/** A GIF holds a delay as 16 bits of hundredths of a second. A longer one is split into parts of this length. */
const LONGEST_DELAY_MS = 600_000;

export class GifWriter {
  private file: GifFile | null = null;
  private width = 0;
  /** The last picture given, and what a viewer shows for it: they differ where colours ran out. */
  private wanted: Uint32Array = new Uint32Array(0);
  private shown: Uint32Array = new Uint32Array(0);
  /** Ways to draw the newest picture. They wait until its duration is known; the shortest is kept. */
  private pending: IndexedArea[] = [];
  private pendingMs = 0;

  constructor(private readonly scale = 1) {}

  /** Shows `picture` for `ms`, a multiple of 10. Every picture has the size of the first. */
  add(picture: Picture, ms: number): void {
    const pixels = withoutBlending(pixelsOf(picture));
    const first = this.file === null;
    if (first) {
      this.file = new GifFile(picture.width, picture.height, this.scale);
      this.width = picture.width;
      this.wanted = new Uint32Array(pixels.length);
      this.shown = new Uint32Array(pixels.length);
    }
    const area = first
      ? { x: 0, y: 0, width: picture.width, height: picture.height }
      : changedArea(pixels, this.wanted, this.width);
    if (area) {
      this.flush();
      this.pending = this.imagesFor(pixels, area, first);
      paint(this.shown, this.width, this.pending[0]);
      this.wanted = pixels;
    }
    this.hold(ms);
  }

  /** Shows the last picture for `ms` longer. */
  hold(ms: number): void {
    this.pendingMs += ms;
  }

  finish(): Uint8Array<ArrayBuffer> {
    if (!this.file) throw new Error("a GIF needs at least one picture");
    this.flush();
    return this.file.finish();
  }

  private imagesFor(pixels: Uint32Array, changed: Area, first: boolean): IndexedArea[] {
    const cut = (area: Area, except?: Uint32Array) => crop(pixels, this.width, area, except);
    const image = (area: Area, cells: Uint32Array): IndexedArea[] => {
      const indexed = indexColours(cells);
      return indexed ? [{ ...area, ...indexed }] : [];
    };
    // First try to get every pixel right, including those that an earlier picture had no colours left for.
    const wrong = (first ? null : changedArea(pixels, this.shown, this.width)) ?? changed;
    const exact = image(wrong, cut(wrong, this.shown));
    // Where much has moved, the whole rectangle compresses better than one with its unchanged pixels transparent.
    if (!first) exact.push(...image(wrong, cut(wrong)));
    if (exact.length > 0) return exact;

    const changes = cut(changed, this.wanted);
    const fitting = image(changed, changes);
    return fitting.length > 0 ? fitting : image(changed, colourReducer(changes, 255)(changes));
  }

  private flush(): void {
    while (this.pending.length > 0) {
      const ms = Math.min(this.pendingMs, LONGEST_DELAY_MS);
      this.file?.addShortest(this.pending, ms);
      this.pendingMs -= ms;
      const nothing = { x: 0, y: 0, width: 1, height: 1, indices: new Uint8Array(1), colours: [CLEAR] };
      this.pending = this.pendingMs > 0 ? [nothing] : [];
    }
  }
}

function changedArea(pixels: Uint32Array, before: Uint32Array, width: number): Area | null {
  let [left, right, top, bottom] = [width, -1, -1, -1];
  for (let y = 0, i = 0; i < pixels.length; y++) {
    for (let x = 0; x < width; x++, i++) {
      if (pixels[i] === before[i]) continue;
      if (x < left) left = x;
      if (x > right) right = x;
      if (top < 0) top = y;
      bottom = y;
    }
  }
  return top < 0 ? null : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** The pixels of `area`, clear wherever `except` already has the same. */
function crop(pixels: Uint32Array, width: number, area: Area, except?: Uint32Array): Uint32Array {
  const cells = new Uint32Array(area.width * area.height);
  for (let y = 0, to = 0; y < area.height; y++) {
    for (let x = 0, from = (area.y + y) * width + area.x; x < area.width; x++, from++, to++) {
      if (!except || except[from] !== pixels[from]) cells[to] = pixels[from];
    }
  }
  return cells;
}

function paint(canvas: Uint32Array, width: number, image: IndexedArea): void {
  for (let y = 0, from = 0; y < image.height; y++) {
    for (let x = 0, to = (image.y + y) * width + image.x; x < image.width; x++, from++, to++) {
      const colour = image.colours[image.indices[from]];
      if (colour !== CLEAR) canvas[to] = colour;
    }
  }
}
