import { InputError } from "../../base/errors.js";
import { IN_FLASH, MAX_ROM_BYTES } from "../../base/layout.js";
import { getOrAdd } from "../../base/maps.js";
import { formatCount, formatSize } from "../../base/numbers.js";
import { type NamedBytes, PADDING } from "../../rom/symbols.js";
import { Fonts } from "../fonts/fonts.js";
import { LazyConstants } from "./lazy-constants.js";

// The form of a string; see assembly/sdk/runtime/layout.ts.
const MAX_TEXT_BYTES = 0xffff;
const LITERALS = "(string literals)";

/** The contents of a ROM's flash, as the build lays them down. */
export class Flash {
  readonly fonts = new Fonts((name, bytes) => this.add(name, bytes));
  readonly lazyConstants = new LazyConstants();
  // Nothing lies at address 0, which firmware would take for null.
  private readonly pieces: Uint8Array[] = [new Uint8Array(4)];
  private size = 4;
  private readonly bytesByName = new Map([[PADDING, this.size]]);
  private readonly texts = new Map<string, number>();
  private readonly shared = new Map<string, number>();
  /** Whether a sprite here has a palette. If none has, the SDK leaves out the code that draws one. */
  hasPalettes = false;
  /** What the build says of the assets that were packed. Each warning starts with its file. */
  readonly warnings: string[] = [];

  /** Returns the address of `bytes`, a multiple of 4. */
  add(name: string, bytes: Uint8Array): number {
    this.append(PADDING, new Uint8Array(-this.size & 3));
    return this.append(name, bytes);
  }

  /** Like `add`, but equal bytes are kept once, under the first name. */
  addShared(name: string, bytes: Uint8Array): number {
    return getOrAdd(this.shared, Buffer.from(bytes).toString("latin1"), () => this.add(name, bytes));
  }

  /** Returns the `string` by which firmware knows `text`. */
  addText(text: string, name = LITERALS): number {
    const known = this.texts.get(text);
    if (known !== undefined) return known;
    const bytes = Buffer.from(text);
    if (bytes.length > MAX_TEXT_BYTES) {
      throw new InputError(`a text is at most ${formatCount(MAX_TEXT_BYTES)} bytes; split it`);
    }
    const handle = IN_FLASH + this.append(name, Uint8Array.of(bytes.length & 0xff, bytes.length >> 8));
    this.append(name, bytes);
    this.texts.set(text, handle);
    return handle;
  }

  allTexts(): string[] {
    return [...this.texts.keys()];
  }

  bytes(): Uint8Array {
    return Buffer.concat(this.pieces);
  }

  /** How many bytes each asset takes, with a row for all literals and one for all padding. */
  contents(): NamedBytes[] {
    return [...this.bytesByName].map(([name, bytes]) => ({ name, bytes }));
  }

  private append(name: string, bytes: Uint8Array): number {
    if (this.size + bytes.length > MAX_ROM_BYTES) {
      throw new InputError(`flash is full: a ROM is at most ${formatSize(MAX_ROM_BYTES)}`);
    }
    this.pieces.push(bytes);
    this.bytesByName.set(name, (this.bytesByName.get(name) ?? 0) + bytes.length);
    this.size += bytes.length;
    return this.size - bytes.length;
  }
}
