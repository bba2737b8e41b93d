import { InputError } from "../base/errors.js";

/** An unsigned number has at most five bytes of seven bits. */
const UNSIGNED_LIMIT = 2 ** 35;
const LONGEST_TEXT = 4096;

// A name that begins with U+FEFF is another name than the one without it.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Reads the parts of a wasm file: bytes, LEB128 numbers, names and lists. It never passes its last byte. */
export class Cursor {
  constructor(
    private readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  /** Another cursor at the same place, for looking ahead. */
  fork(): Cursor {
    return new Cursor(this.bytes, this.at);
  }

  byte(): number {
    if (this.done || this.at < 0) throw damaged();
    return this.bytes[this.at++];
  }

  unsigned(): number {
    let value = 0;
    for (let scale = 1; scale < UNSIGNED_LIMIT; scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw damaged();
  }

  /** A value past 2^53 is rounded. Working down from the top byte keeps all smaller ones exact. */
  signed(): number {
    const first = this.at;
    while (this.byte() >= 0x80);
    let value = (this.bytes[this.at - 1] << 25) >> 25;
    for (let at = this.at - 2; at >= first; at--) value = value * 0x80 + (this.bytes[at] & 0x7f);
    return value;
  }

  /** This and `unsignedBigInt` are exact for any 64-bit number, but slower. */
  signedBigInt(): bigint {
    const first = this.at;
    const value = this.unsignedBigInt();
    return BigInt.asIntN(7 * (this.at - first), value);
  }

  unsignedBigInt(): bigint {
    let value = 0n;
    for (let shift = 0n; shift < 64n; shift += 7n) {
      const byte = this.byte();
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw damaged();
  }

  /** An unsigned number of a fixed size, with its lowest byte first. */
  fixed(bytes: number): number {
    let value = 0;
    for (let nth = 0; nth < bytes; nth++) value += this.byte() * 256 ** nth;
    return value;
  }

  /** A count, then that many items. */
  list<T>(readItem: () => T): T[] {
    const items: T[] = [];
    for (let left = this.unsigned(); left > 0; left--) items.push(readItem());
    return items;
  }

  /** Passes over some bytes, by default as many as the next number says. The cursor that it returns reads them. */
  sized(length = this.unsigned()): Cursor {
    if (length > this.bytes.length - this.at) throw damaged();
    this.at += length;
    return new Cursor(this.bytes.subarray(0, this.at), this.at - length);
  }

  name(): string {
    return utf8.decode(this.sized().rest());
  }

  /** Text that ends with a zero byte. Only its start is decoded, if it is longer than any name or path should be. */
  terminatedText(): string {
    const [start, end] = [this.at, this.bytes.indexOf(0, this.at)];
    if (end < 0) throw damaged();
    this.at = end + 1;
    return utf8.decode(this.bytes.subarray(start, Math.min(end, start + LONGEST_TEXT)));
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.at);
  }
}

function damaged(): InputError {
  return new InputError("the WebAssembly file is damaged or cut short");
}
