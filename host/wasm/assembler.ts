import { isAccess, OPCODES } from "./opcodes.js";
import { TYPE_CODE } from "./sections.js";
import type { LocalRun } from "./types.js";

const PADDED_SIZE_BYTES = 5;

/** The bytes of a template's text up to its next value, and whether that value is signed. */
interface Piece {
  bytes: Uint8Array;
  signed: boolean;
}

const templates = new WeakMap<TemplateStringsArray, Piece[]>();

/** Writes a wasm binary from front to back. */
export class Assembler {
  length = 0;
  private buffer: Uint8Array<ArrayBuffer>;

  constructor(capacity = 64) {
    this.buffer = new Uint8Array(capacity);
  }

  /**
   * Appends instructions written as text: out.code`local.get ${index} i32.const 1 i32.add`. A load or a
   * store takes its offset as the one immediate, and `if` has no result.
   */
  code(text: TemplateStringsArray, ...values: (number | bigint)[]): void {
    let pieces = templates.get(text);
    if (!pieces) {
      pieces = text.map(assemble);
      templates.set(text, pieces);
    }
    for (let i = 0; i < pieces.length; i++) {
      const { bytes, signed } = pieces[i];
      this.copy(bytes);
      if (i === values.length) return;
      if (signed) this.signed(values[i]);
      else this.unsigned(values[i] as number);
    }
  }

  /** An instruction's opcode alone. */
  op(name: string): void {
    const opcode = OPCODES.get(name);
    if (!opcode) throw new Error(`no instruction is named ${name}`);
    if (opcode.code > 0xff) this.byte(opcode.code >> 8);
    this.byte(opcode.code & 0xff);
    // Alignment is only a hint, and 0 is always valid.
    if (isAccess(opcode)) this.byte(0);
  }

  byte(value: number): void {
    if (this.length === this.buffer.length) this.grow(1);
    this.buffer[this.length++] = value;
  }

  unsigned(value: number): void {
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.byte((rest & 0x7f) | 0x80);
    this.byte(rest);
  }

  signed(value: number | bigint): void {
    if (typeof value === "bigint" && BigInt.asIntN(32, value) !== value) {
      this.byte(Number(value & 0x7fn) | 0x80);
      this.signed(value >> 7n);
      return;
    }
    let rest = Number(value);
    for (; rest < -0x40 || rest > 0x3f; rest = Math.floor(rest / 0x80)) this.byte((rest & 0x7f) | 0x80);
    this.byte(rest & 0x7f);
  }

  copy(from: Uint8Array, start = 0, end = from.length): void {
    if (this.length + end - start > this.buffer.length) this.grow(end - start);
    let { length, buffer } = this;
    for (let at = start; at < end; at++) buffer[length++] = from[at];
    this.length = length;
  }

  text(value: string): void {
    const bytes = new TextEncoder().encode(value);
    this.unsigned(bytes.length);
    this.copy(bytes);
  }

  list<T>(items: readonly T[], write: (item: T, index: number) => void): void {
    this.unsigned(items.length);
    items.forEach(write);
  }

  /** Declares the locals with which a function's body starts. */
  locals(runs: LocalRun[]): void {
    this.list(runs, ({ count, type }) => this.code`${count} ${TYPE_CODE[type]}`);
  }

  /** Writes a size, then what it measures. The size is padded, so that positions inside stay final. */
  sized(write: () => void): void {
    const at = this.length;
    for (let i = 0; i < PADDED_SIZE_BYTES; i++) this.byte(0);
    write();
    const size = this.length - at - PADDED_SIZE_BYTES;
    for (let i = 0; i < PADDED_SIZE_BYTES; i++) {
      this.buffer[at + i] = ((size >>> (7 * i)) & 0x7f) | (i < PADDED_SIZE_BYTES - 1 ? 0x80 : 0);
    }
  }

  bytes(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.length);
  }

  private grow(more: number): void {
    const larger = new Uint8Array((this.length + more) * 2);
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

function assemble(text: string): Piece {
  const out = new Assembler();
  let signed = false;
  for (const word of text.match(/\S+/g) ?? []) {
    if (/^[a-z]/.test(word)) {
      out.op(word);
      if (word === "if") out.byte(TYPE_CODE.none);
      signed = word.endsWith(".const");
    } else if (signed) out.signed(Number(word));
    else out.unsigned(Number(word));
  }
  return { bytes: out.bytes(), signed };
}
