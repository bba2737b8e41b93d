import { InputError } from "../base/errors.js";
import { Cursor } from "../wasm/cursor.js";
import { WORD_BYTES } from "./codes.js";

/** Its message says why the DWARF cannot be used. Any other `InputError` from the reader means that it is damaged. */
export class UnusableDwarf extends InputError {}

const MOST_ITEMS = 8_000_000;
/** A length of this or more announces the 64-bit format. */
const FIRST_RESERVED_LENGTH = 0xfffffff0;

/** The sections of one file's DWARF, by their names, such as `.debug_info`. */
export class DwarfSections {
  private items = 0;

  constructor(private readonly sections: ReadonlyMap<string, Uint8Array>) {}

  /** A cursor at `offset` in `.debug_NAME`. A missing section is empty. */
  at(name: string, offset = 0): Cursor {
    return new Cursor(this.sections.get(`.debug_${name}`) ?? new Uint8Array(), offset);
  }

  /** The word with this index in a table that starts at `base`. */
  word(name: string, base: number, index: number): number {
    return this.at(name, base + index * WORD_BYTES).fixed(WORD_BYTES);
  }

  /** Lists can be shared and entries can be empty, so a small file could ask for endless work. This counts the work. */
  count(items = 1): void {
    this.items += items;
    if (this.items > MOST_ITEMS) throw new UnusableDwarf("it is too large");
  }
}

/** Passes over a unit or a line table, each of which starts with its length and version. `body` reads the rest of it. */
export function readHeader(cursor: Cursor, oldestVersion: number): { version: number; body: Cursor } {
  const length = cursor.fixed(WORD_BYTES);
  if (length >= FIRST_RESERVED_LENGTH) throw new UnusableDwarf("it is in the 64-bit format");
  const body = cursor.sized(length);
  const version = body.fixed(2);
  if (version < oldestVersion || version > 5)
    throw new UnusableDwarf(`it is of version ${version}, not 4 or 5`);
  return { version, body };
}
