// The bytes of a looping GIF.
import { GifWriter } from "omggif";
import { concatBytes } from "../base/bytes.js";
import { InputError } from "../base/errors.js";
import { formatSize, KIB, MIB } from "../base/numbers.js";
import { CLEAR, rgbOf } from "./palette.js";
import { enlarge } from "./pixels.js";

const MAX_GIF_BYTES = 128 * MIB;
const FOR_EVER = 0;
const KEEP_PREVIOUS = 1;

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface IndexedArea extends Area {
  indices: Uint8Array;
  colours: number[];
}

export class GifFile {
  /** Holds one piece of the file at a time. */
  private readonly buffer: Uint8Array;
  private readonly writer: GifWriter;
  private readonly pieces: Uint8Array[] = [];
  private length = 0;

  /** All sizes and positions are given before scaling. */
  constructor(
    width: number,
    height: number,
    private readonly scale: number,
  ) {
    // At worst a pixel takes a code of 12 bits, and a palette 768 bytes.
    this.buffer = new Uint8Array(2 * width * height * scale ** 2 + KIB);
    this.writer = new GifWriter(this.buffer, width * scale, height * scale, { loop: FOR_EVER });
    this.append(this.takeWritten());
  }

  /** Adds whichever of `choices` takes the fewest bytes, to be shown for `ms`. */
  addShortest(choices: IndexedArea[], ms: number): void {
    const encodings = choices.map((image) => this.encode(image, ms));
    this.append(encodings.reduce((best, next) => (next.length < best.length ? next : best)));
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.writer.end();
    this.append(this.takeWritten());
    return concatBytes(this.pieces);
  }

  private encode({ x, y, width, height, indices, colours }: IndexedArea, ms: number): Uint8Array {
    const { scale } = this;
    const scaled = enlarge(indices, width, scale, new Uint8Array(indices.length * scale ** 2));
    const paletteSize = Math.max(2, 2 ** Math.ceil(Math.log2(colours.length)));
    const palette = Array.from({ length: paletteSize }, (_, index) => {
      const [red, green, blue] = rgbOf(colours[index] ?? CLEAR);
      return (red << 16) | (green << 8) | blue;
    });
    // The published types ask for an array, but omggif only indexes it.
    const pixels = scaled as unknown as number[];
    this.writer.addFrame(x * scale, y * scale, width * scale, height * scale, pixels, {
      palette,
      delay: ms / 10,
      disposal: KEEP_PREVIOUS,
      transparent: colours.includes(CLEAR) ? colours.indexOf(CLEAR) : undefined,
    });
    return this.takeWritten();
  }

  private takeWritten(): Uint8Array {
    const piece = this.buffer.slice(0, this.writer.getOutputBufferPosition());
    this.writer.setOutputBufferPosition(0);
    return piece;
  }

  private append(piece: Uint8Array): void {
    this.pieces.push(piece);
    this.length += piece.length;
    if (this.length > MAX_GIF_BYTES) {
      throw new InputError(
        `the GIF is over ${formatSize(MAX_GIF_BYTES)}; capture fewer frames, or at a smaller scale`,
      );
    }
  }
}
