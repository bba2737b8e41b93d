import { InputError } from "../base/errors.js";

const LONGEST_UNSIGNED = 2 ** 35;

/** Reads WebAssembly's numbers. It never passes the end of its bytes. */
export class Cursor {
  constructor(
    private readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    if (this.at >= this.bytes.length) throw damaged();
    return this.bytes[this.at++];
  }

  unsigned(): number {
    let value = 0;
    for (let scale = 1; scale < LONGEST_UNSIGNED; scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw damaged();
  }

  /** Only in validated code. It starts from the top byte, so only a value past 2^53 is rounded. */
  signed(): number {
    const first = this.at;
    while (this.byte() >= 0x80);
    let value = (this.bytes[this.at - 1] << 25) >> 25;
    for (let at = this.at - 2; at >= first; at--) value = value * 0x80 + (this.bytes[at] & 0x7f);
    return value;
  }

  /** A length, then that many bytes. */
  sized(): Uint8Array {
    const length = this.unsigned();
    if (length > this.bytes.length - this.at) throw damaged();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.at);
  }
}

function damaged(): InputError {
  return new InputError("the WebAssembly file is damaged or cut short");
}
