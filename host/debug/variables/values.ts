// Turns bits into values by their types. The layouts are those of assembly/sdk/containers and text-buffer.ts.
import { IN_FLASH } from "../../base/layout.js";
import { formatAddress, jsonInteger } from "../../base/numbers.js";
import type { Location } from "../../machine/probes/watch-reader.js";
import type { DataType } from "../table.js";
import type { Range, StateReader } from "./reader.js";

export type Scalar = number | boolean | string | null;

/** A value as it is in one state. References have been followed, but nothing is read until it is asked for. */
export type DataValue = Leaf | Group;

interface Located {
  type: string;
  /** Null for what lies in neither memory nor a global, such as a constant. */
  location: Location | null;
}

export interface Leaf extends Located {
  read(): Scalar;
  /** Whether what `read` gives is the program's own text, rather than a name or a remark. */
  isText?: boolean;
  isUnknown?: boolean;
  /** Gives what a pointer points to, or a later item of the array that starts there. */
  target?(index: number): DataValue;
  /** The bits that make its location hold `value`, or null if the type has no such value. Only numbers have this. */
  encode?(value: unknown): bigint | null;
}

/** A record, or a container. */
export interface Group extends Located {
  /** A struct that the optimiser keeps in locals has none. */
  location: Range | null;
  /** The names of a record's fields. The members of a container go by number. */
  fields: string[] | null;
  count(): number;
  /** How many members it has room for, if that is more than it may hold now. */
  capacity?(): number;
  member(index: number): DataValue;
  /** The member that holds this byte, or a number that is no member's. */
  indexAt(address: number): number;
}

type ListType = Extract<DataType, { kind: "list" }>;
type RecordType = Extract<DataType, { kind: "record" }>;

const POINTER_BYTES = 4;
const LENGTH_BYTES = 2;
/** A Stack, a Queue, a Heap and a Grid each begin with a header of this size. */
const HEADER_BYTES = 12;
const POOL_HEADER_BYTES = 8;
const BYTE: DataType = { kind: "integer", name: "u8", bytes: 1, signed: false };

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function isGroup(value: DataValue): value is Group {
  return "member" in value;
}

/** A value that the optimiser has not kept. */
export function unknown(type: string): Leaf {
  return { type, location: null, isUnknown: true, read: () => null };
}

/** What a pointer or a length that was overwritten leads to. */
export function invalid(type: string, address: number): Leaf {
  return { type, location: null, read: () => `(no valid ${type} at ${formatAddress(address)})` };
}

export function isUnknown(value: DataValue | null): boolean {
  return value !== null && !isGroup(value) && value.isUnknown === true;
}

export class Values {
  /** By address, the words of the headers of containers inside records, which firmware may not have written yet. */
  private readonly headerWords = new Map<number, number>();

  constructor(
    private readonly types: DataType[],
    readonly reader: StateReader,
  ) {}

  /** The value whose bits, or whose address if it is a reference, lie at `where` or are a constant. */
  at(type: DataType, where: Location | bigint): DataValue {
    const location = typeof where === "bigint" ? null : where;
    const bits = (): bigint => (typeof where === "bigint" ? where : this.reader.bitsAt(where));
    const word = (): number => Number(BigInt.asUintN(32, bits()));
    const leaf = (read: Leaf["read"], encode?: Leaf["encode"]): Leaf => ({
      type: type.name,
      location,
      read,
      encode,
    });
    switch (type.kind) {
      case "integer":
        return leaf(
          () => jsonInteger((type.signed ? BigInt.asIntN : BigInt.asUintN)(type.bytes * 8, bits())),
          (value) => integerBits(value, type.bytes * 8, type.signed),
        );
      case "bool":
        return leaf(
          () => bits() !== 0n,
          (value) => (typeof value === "boolean" ? BigInt(value) : null),
        );
      case "enum":
        return leaf(
          () => type.values.find(({ value }) => value === (word() | 0))?.name ?? word() | 0,
          (value) => integerBits(type.values.find(({ name }) => name === value)?.value ?? value, 32, true),
        );
      case "address":
        return leaf(
          () => (word() === 0 ? null : formatAddress(word())),
          (value) => integerBits(value === null ? 0 : value, 32, false),
        );
      default:
        return word() === 0 ? leaf(() => null) : this.referredTo(type, word(), location);
    }
  }

  /** A block that has no type. */
  bytes(location: Range): Group {
    const { address, bytes } = location;
    return this.items(`${bytes} bytes`, location, BYTE, address, () => bytes);
  }

  byte(address: number): DataValue {
    return this.at(BYTE, { address, bytes: 1 });
  }

  private referredTo(type: DataType, address: number, pointer: Location | null): DataValue {
    const value = this.objectAt(type, address, pointer);
    if (value && (!isGroup(value) || !value.location || this.reader.holds(value.location))) return value;
    return { ...invalid(type.name, address), location: pointer };
  }

  private objectAt(type: DataType, address: number, pointer: Location | null): DataValue | null {
    if (type.kind === "list") return this.list(type, address);
    if (type.kind === "Grid") return this.grid(address);
    if (type.kind === "string") return this.text(type.name, address, pointer);
    if (type.kind !== "record") {
      // A TextBuffer is its capacity, then a string.
      const bytes =
        2 * LENGTH_BYTES + (this.headerWords.get(address) ?? this.reader.unsigned(address, LENGTH_BYTES));
      return this.text(type.name, address + LENGTH_BYTES, { address, bytes });
    }
    const cells = type.fields.map(({ offset, type, embedded }) => ({
      address: address + offset,
      bytes: embedded?.bytes ?? sizeOf(this.types[type]),
    }));
    return {
      type: type.name,
      location: { address, bytes: type.bytes },
      fields: type.fields.map(({ name }) => name),
      count: () => cells.length,
      member: (index) => this.field(type.fields[index], cells[index]),
      indexAt: (byte) => cells.findIndex((cell) => byte >= cell.address && byte < cell.address + cell.bytes),
    };
  }

  private field({ type, embedded }: RecordType["fields"][number], cell: Range): DataValue {
    if (!embedded) return this.at(this.types[type], cell);
    for (const [index, word] of embedded.header.entries()) {
      if (word !== 0) this.headerWords.set(cell.address + index * 4, word >>> 0);
    }
    return this.at(this.types[type], BigInt(cell.address));
  }

  private word(address: number): number {
    return this.headerWords.get(address) ?? this.reader.unsigned(address, 4);
  }

  private text(type: string, handle: number, location: Location | null): Leaf | null {
    const { reader } = this;
    const inFlash = handle >= IN_FLASH;
    const slice = (from: number, bytes: number): Uint8Array =>
      inFlash
        ? reader.rom.flash.subarray(from - IN_FLASH, from - IN_FLASH + bytes)
        : reader.bytes(from, bytes);
    const [low, high] = slice(handle, LENGTH_BYTES);
    if (high === undefined) return null;
    const bytes = slice(handle + LENGTH_BYTES, low | (high << 8));
    return bytes.length === (low | (high << 8))
      ? { type, location, isText: true, read: () => utf8.decode(bytes) }
      : null;
  }

  private list({ name, layout, item }: ListType, address: number): Group | null {
    const word = (offset: number): number => this.word(address + offset);
    const type = this.types[item];
    const size = sizeOf(type);
    const fixed = (start: number, first: number, length: number): Group =>
      this.items(name, { address: start, bytes: first - start + length * size }, type, first, () => length);
    if (!this.reader.holds({ address, bytes: layout === "StaticArray" ? 0 : 4 })) return null;
    if (layout === "RecordArray" || layout === "Pool")
      return this.records(name, type, address, layout === "Pool");
    if (layout === "IntArray") return fixed(address, address + 4, word(0));
    if (layout === "StaticArray") return fixed(address, address, Math.floor(word(-4) / size));
    if (layout === "Array") return fixed(word(4), word(4), word(12));
    const [capacity, first] = [word(0), address + HEADER_BYTES];
    // Only a queue moves its first item, round a ring.
    const head = layout === "Queue" ? word(8) : 0;
    const count = word(4);
    if (count > capacity || head > capacity) return null;
    return {
      type: name,
      location: { address, bytes: HEADER_BYTES + capacity * size },
      fields: null,
      count: () => count,
      capacity: () => capacity,
      member: (index) => this.at(type, { address: first + ((head + index) % capacity) * size, bytes: size }),
      indexAt: (byte) =>
        byte < first ? -1 : (Math.floor((byte - first) / size) - head + capacity) % capacity,
    };
  }

  /** A pool's members are the records in use, oldest first. A list after the records says which those are. */
  private records(name: string, type: DataType, address: number, isPool: boolean): Group | null {
    const stride = type.kind === "record" ? Math.ceil(type.bytes / 4) * 4 : 0;
    const [capacity, first] = [this.word(address), address + (isPool ? POOL_HEADER_BYTES : 4)];
    const [count, list] = [isPool ? this.word(address + 4) : capacity, first + capacity * stride];
    if (count > capacity || stride === 0) return null;
    const slotOf = (index: number): number =>
      isPool ? this.reader.unsigned(list + index * 2, 2) ^ index : index;
    return {
      type: name,
      location: { address, bytes: list - address + (isPool ? capacity * 2 : 0) },
      fields: null,
      count: () => count,
      capacity: isPool ? () => capacity : undefined,
      member: (index) => this.at(type, BigInt(first + slotOf(index) * stride)),
      indexAt(byte) {
        const slot = Math.floor((byte - first) / stride);
        return isPool ? Array.from({ length: count }, (_, index) => slotOf(index)).indexOf(slot) : slot;
      },
    };
  }

  private items(name: string, location: Range, type: DataType, first: number, count: () => number): Group {
    const size = sizeOf(type);
    return {
      type: name,
      location,
      fields: null,
      count,
      member: (index) => this.at(type, { address: first + index * size, bytes: size }),
      indexAt: (byte) => Math.floor((byte - first) / size),
    };
  }

  /** A grid's members are its rows. Several cells may share a byte. */
  private grid(address: number): Group | null {
    const { reader } = this;
    const [width, height] = [this.word(address) & 0xffff, this.word(address) >>> 16];
    const [cells, bits] = [this.word(address + 4), this.word(address + 8)];
    if (![1, 2, 4, 8].includes(bits) || cells !== width * height) return null;
    const first = address + HEADER_BYTES;
    const byteOf = (cell: number): number => first + Math.floor((cell * bits) / 8);
    const endOf = (cells: number): number => first + Math.ceil((cells * bits) / 8);
    const firstCellIn = (byte: number): number => ((byte - first) * 8) / bits;
    const cell = (index: number): Leaf => ({
      type: `${bits}-bit cell`,
      location: { address: byteOf(index), bytes: 1 },
      read: () => (reader.unsigned(byteOf(index), 1) >> ((index * bits) & 7)) & ((1 << bits) - 1),
      encode(value) {
        const [own, shift] = [integerBits(value, bits, false), (index * bits) & 7];
        const otherCells = reader.unsigned(byteOf(index), 1) & ~(((1 << bits) - 1) << shift);
        return own === null ? null : BigInt(otherCells | (Number(own) << shift));
      },
    });
    const row = (y: number): Group => ({
      type: "row",
      location: { address: byteOf(y * width), bytes: endOf((y + 1) * width) - byteOf(y * width) },
      fields: null,
      count: () => width,
      member: (x) => cell(y * width + x),
      indexAt: (byte) => firstCellIn(byte) - y * width,
    });
    return {
      type: `Grid ${width}x${height}`,
      location: { address, bytes: endOf(cells) - address },
      fields: null,
      count: () => height,
      member: row,
      indexAt: (byte) => Math.floor(firstCellIn(byte) / width),
    };
  }
}

function sizeOf(type: DataType): number {
  if (type.kind === "bool") return 1;
  return type.kind === "integer" ? type.bytes : POINTER_BYTES;
}

/** Null unless `value` is a whole number that fits. Digits stand for a number past 2^53, as when it is read. */
export function integerBits(value: unknown, bits: number, signed: boolean): bigint | null {
  const isDigits = typeof value === "string" && /^(-?\d+|0x[\da-f]+)$/i.test(value);
  if (!(typeof value === "bigint" || Number.isSafeInteger(value) || isDigits)) return null;
  const whole = BigInt(value as number | bigint | string);
  return whole === (signed ? BigInt.asIntN : BigInt.asUintN)(bits, whole) ? whole : null;
}
