// Turns the bytes of a C or Rust variable into a value, by its type.
import { formatAddress, jsonInteger } from "../../base/numbers.js";
import type { Step } from "../../dwarf/expression.js";
import { locate, type Piece } from "./locate.js";
import {
  type Field,
  isFollowed,
  type NativeType,
  type NumberType,
  type PointerType,
  type SliceType,
  type VariantsType,
} from "./native-types.js";
import type { Range, StateReader } from "./reader.js";
import {
  type DataValue,
  type Group,
  integerBits,
  invalid,
  isGroup,
  type Leaf,
  type Scalar,
  unknown,
} from "./values.js";

const LONGEST_TEXT = 1000;
const LAST_CHARACTER = 0x10ffffn;
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** The part of a variable that starts `offset` bytes into it. */
interface Part {
  pieces: Piece[];
  offset: number;
}

export class NativeValues {
  constructor(
    private readonly types: NativeType[],
    private readonly reader: StateReader,
  ) {}

  ofVariable(type: number, steps: Step[]): DataValue {
    const value = this.of(type, { pieces: locate(steps, this.reader), offset: 0 });
    const [first, second] = steps;
    // The optimiser keeps a variable that has only two values in one byte, from which the steps work it out.
    const isShrunk = first?.op === "address" && second?.op === "read" && !isGroup(value) && !value.location;
    return isShrunk
      ? { ...value, location: { address: first.address, bytes: second.bytes }, encode: undefined }
      : value;
  }

  private of(index: number, part: Part, bitField?: Field["bits"]): DataValue {
    const type = this.types[index];
    const bytes = bitField ? Math.ceil((bitField.shift + bitField.width) / 8) : type.bytes;
    const location = rangeOf(part, bytes);
    if (location && !this.reader.holds(location)) return invalid(type.name, location.address);
    if (bytes > 0 && overlapping(part, bytes).every(({ at }) => at === null)) return unknown(type.name);
    if (type.kind === "struct") return this.struct(type, type.fields, part);
    if (type.kind === "array") return this.items(type.name, type.item, type.length, part);
    if (type.kind === "slice") return this.slice(type, part);
    if (type.kind === "variants") return this.variant(type, part);
    const bits = this.bits(part, bytes);
    if (bits === null) return unknown(type.name);
    return type.kind === "pointer"
      ? this.pointer(type, bits, location)
      : number(type, bits, location, bitField);
  }

  private field({ type, offset, bits }: Field, part: Part): DataValue {
    return this.of(type, { ...part, offset: part.offset + offset }, bits);
  }

  /** Null unless all of the bytes are known. Nothing is read until the result is called. */
  private bits(part: Part, bytes: number): (() => bigint) | null {
    const readers: (() => bigint)[] = [];
    let found = 0;
    for (const { offset, bytes: length, at } of overlapping(part, bytes)) {
      const from = Math.max(offset, part.offset);
      const [skipped, count] = [from - offset, Math.min(offset + length, part.offset + bytes) - from];
      if (at === null) return null;
      const read = (): bigint =>
        typeof at === "number"
          ? this.reader.bitsAt({ address: at + skipped, bytes: count })
          : BigInt.asUintN(8 * count, at >> BigInt(8 * skipped));
      readers.push(() => read() << BigInt(8 * (from - part.offset)));
      found += count;
    }
    return found === bytes ? () => readers.reduce((all, read) => all | read(), 0n) : null;
  }

  /** The bits of a field that says how to read the rest, such as a length. */
  private bitsOfField({ type, offset }: Field, part: Part): bigint | null {
    const { kind, bytes } = this.types[type];
    if (kind !== "number" && kind !== "pointer") return null;
    return this.bits({ ...part, offset: part.offset + offset }, bytes)?.() ?? null;
  }

  private struct({ name, bytes }: NativeType, fields: Field[], part: Part): Group {
    const location = rangeOf(part, bytes);
    const holds = (byte: number, { type, offset, bits }: Field): boolean =>
      byte >= offset && byte < offset + (bits ? (bits.shift + bits.width) / 8 : this.types[type].bytes);
    return {
      type: name,
      location,
      fields: fields.map((field) => field.name),
      count: () => fields.length,
      member: (index) => this.field(fields[index], part),
      indexAt: (address) => fields.findIndex((field) => holds(address - (location?.address ?? 0), field)),
    };
  }

  private items(name: string, item: number, length: number, part: Part): Group {
    const { bytes } = this.types[item];
    const location = rangeOf(part, length * bytes);
    return {
      type: name,
      location,
      fields: null,
      count: () => Math.min(length, this.reader.rom.memoryBytes),
      member: (index) => this.of(item, { ...part, offset: part.offset + index * bytes }),
      indexAt: (address) => Math.floor((address - (location?.address ?? 0)) / bytes),
    };
  }

  /** A pointer's value is its address, and what it points to is reached by a field or an index. */
  private pointer(type: PointerType, bits: () => bigint, location: Range | null): DataValue {
    const { name, target, isText, isFunction } = type;
    const address = Number(bits());
    let text = isFunction ? this.functionName(address) : null;
    if (isText && address !== 0) text = this.terminatedText(address);
    const leaf: Leaf = {
      type: name,
      location,
      isText: text !== null,
      read: () => text ?? (address === 0 ? null : formatAddress(address)),
      encode: (value) => integerBits(value ?? 0, 32, false),
    };
    // Only pixels lie at the null address.
    if (target === null || (address === 0 && this.types[target].kind !== "number")) return leaf;
    const item = (index: number): DataValue =>
      this.of(target, inMemory(address + index * this.types[target].bytes));
    return isFollowed(type, this.types) ? item(0) : { ...leaf, target: item };
  }

  /** A pointer to a function is an index into the ROM's table, and no address. */
  private functionName(index: number): string | null {
    const { elements, functions } = this.reader.rom.module;
    const targets = elements.flatMap((segment) => segment.functions[index - segment.offset] ?? []);
    return functions[targets.at(-1) ?? -1]?.name ?? null;
  }

  private terminatedText(address: number): string | null {
    let bytes = 0;
    while (bytes < LONGEST_TEXT && this.reader.unsigned(address + bytes, 1) !== 0) bytes++;
    return this.reader.holds({ address, bytes: 1 }) ? utf8.decode(this.reader.bytes(address, bytes)) : null;
  }

  private slice(type: SliceType, part: Part): DataValue {
    const [start, count] = [type.pointer, type.length].map((field) => this.bitsOfField(field, part));
    const pointer = this.types[type.pointer.type];
    const item = pointer.kind === "pointer" ? pointer.target : null;
    if (start === null || count === null || item === null) {
      return this.struct(type, [type.pointer, type.length], part);
    }
    const range = { address: Number(start), bytes: Number(count) * this.types[item].bytes };
    if (!this.reader.holds(range)) return invalid(type.name, range.address);
    if (!type.isText) return this.items(type.name, item, Number(count), inMemory(range.address));
    const read = (): string => utf8.decode(this.reader.bytes(range.address, range.bytes));
    return { type: type.name, location: rangeOf(part, type.bytes), isText: true, read };
  }

  /** A variant with data is a record with one field. One without is its name. */
  private variant(type: VariantsType, part: Part): DataValue {
    const tag = type.tag ? this.bitsOfField(type.tag, part) : 0n;
    if (tag === null) return unknown(type.name);
    const held =
      type.variants.find((variant) => variant.tag === `${tag}`) ??
      type.variants.find((variant) => variant.tag === null);
    const contents = held && this.types[held.type];
    if (held && !(contents?.kind === "struct" && contents.fields.length === 0))
      return this.struct(type, [held], part);
    const read = (): string => held?.name ?? `(no valid ${type.name}: its tag is ${tag})`;
    return { type: type.name, location: rangeOf(part, type.bytes), read };
  }
}

function number(
  type: NumberType,
  bits: () => bigint,
  location: Range | null,
  bitField?: Field["bits"],
): Leaf {
  const { encoding, names } = type;
  const { shift, width } = bitField ?? { shift: 0, width: 8 * type.bytes };
  const mask = ((1n << BigInt(width)) - 1n) << BigInt(shift);
  const read = (): Scalar => {
    const value = (encoding === "signed" ? BigInt.asIntN : BigInt.asUintN)(width, bits() >> BigInt(shift));
    const named = names.find((name) => name.bits === `${BigInt.asUintN(8 * type.bytes, value)}`);
    if (named) return named.name;
    // A boolean that was overwritten is shown as the number that it holds.
    if (encoding === "boolean" && value <= 1n) return value === 1n;
    if (encoding === "character" && value <= LAST_CHARACTER) return String.fromCodePoint(Number(value));
    return encoding === "float" ? floatOf(value, type.bytes) : jsonInteger(value);
  };
  const encode = (value: unknown): bigint | null => {
    const named = names.find(({ name }) => name === value)?.bits;
    const given = typeof value === "boolean" && encoding === "boolean" ? Number(value) : value;
    const own = named ? BigInt(named) : integerBits(given, width, encoding === "signed");
    return own === null ? null : (bits() & ~mask) | ((own << BigInt(shift)) & mask);
  };
  return {
    type: type.name,
    location,
    isText: encoding === "character",
    read,
    ...(encoding !== "float" && { encode }),
  };
}

/** The handset cannot compute with floats, but a struct may still hold one. */
function floatOf(bits: bigint, bytes: number): Scalar {
  const { buffer } = BigUint64Array.of(bits);
  const [value] = bytes === 4 ? new Float32Array(buffer) : new Float64Array(buffer);
  if (bytes !== 4 && bytes !== 8) return `0x${bits.toString(16)}`;
  return Number.isFinite(value) ? value : `${value}`;
}

function inMemory(address: number): Part {
  return { pieces: [{ offset: 0, bytes: Number.POSITIVE_INFINITY, at: address }], offset: 0 };
}

function overlapping({ pieces, offset }: Part, bytes: number): Piece[] {
  return pieces.filter((piece) => piece.offset < offset + bytes && offset < piece.offset + piece.bytes);
}

/** Null unless the bytes lie together in memory. */
function rangeOf({ pieces, offset }: Part, bytes: number): Range | null {
  const whole = pieces.find(
    (piece) => piece.offset <= offset && offset + bytes <= piece.offset + piece.bytes,
  );
  return typeof whole?.at === "number" ? { address: whole.at + offset - whole.offset, bytes } : null;
}
