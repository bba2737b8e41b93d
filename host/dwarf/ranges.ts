// The ranges of code that an entry covers, and those over which each location of a variable holds.
// Code that the linker dropped has addresses near 2^32, or 0 from an old linker, and the caller must leave it out.
import type { Cursor } from "../wasm/cursor.js";
import { WORD_BYTES } from "./codes.js";
import type { Entry, Value } from "./entries.js";
import { UnusableDwarf } from "./sections.js";

export interface AddressRange {
  start: number;
  end: number;
}

interface LocatedRange extends AddressRange {
  expression: Uint8Array;
}

/** The items of a list of ranges, in the order of their codes in DWARF 5. A list of locations has one more among them. */
const ITEMS = [
  "end",
  "base index",
  "indices",
  "index, length",
  "offsets",
  "base",
  "pair",
  "start, length",
] as const;

type Item = (typeof ITEMS)[number];

/** The two kinds of list differ in little but their sections. */
const LISTS = {
  ranges: { sections: ["ranges", "rnglists"], base: "rangeListsBase", items: ITEMS },
  locations: {
    sections: ["loc", "loclists"],
    base: "locationListsBase",
    items: [...ITEMS.slice(0, 5), "default", ...ITEMS.slice(5)],
  },
} as const;

/** Before DWARF 5, a pair that starts with this sets the base address. */
const SETS_BASE = 0xffffffff;

export function rangesOf(entry: Entry): AddressRange[] {
  const list = entry.ownValue("ranges");
  if (list) return readList(list, "ranges");
  const [start, high] = [entry.number("lowPc"), entry.number("highPc")];
  if (start === undefined || high === undefined) return [];
  return [{ start, end: entry.value("highPc")?.meaning === "constant" ? start + high : high }];
}

/** The value must be that of a location attribute which is not a single expression. */
export function locationList(value: Value): LocatedRange[] {
  return readList(value, "locations");
}

function readList({ meaning, raw, unit }: Value, kind: keyof typeof LISTS): LocatedRange[] {
  const { sections, version, root } = unit;
  const list = LISTS[kind];
  const section = list.sections[Number(version === 5)];
  const table = root.number(list.base) ?? 0;
  const offset = meaning === "list index" ? table + sections.word(section, table, Number(raw)) : Number(raw);
  const cursor = sections.at(section, offset);
  const word = (): number => cursor.fixed(WORD_BYTES);
  const indexed = (): number => unit.address(cursor.unsigned());
  const found: LocatedRange[] = [];
  let base = root.number("lowPc") ?? 0;
  const add = (start: number, end: number): void => {
    const length = kind === "ranges" ? 0 : version === 5 ? cursor.unsigned() : cursor.fixed(2);
    found.push({ start, end, expression: cursor.sized(length).rest() });
  };
  const addWithLength = (start: number): void => add(start, start + cursor.unsigned());

  for (;;) {
    sections.count();
    const item = version === 5 ? list.items[cursor.byte()] : oldItem(cursor);
    if (item === "end") return found;
    if (item === "base") base = word();
    else if (item === "base index") base = indexed();
    else if (item === "offsets" && version < 5) add(base + word(), base + word());
    else if (item === "offsets") add(base + cursor.unsigned(), base + cursor.unsigned());
    else if (item === "indices") add(indexed(), indexed());
    else if (item === "pair") add(word(), word());
    else if (item === "index, length") addWithLength(indexed());
    else if (item === "start, length") addWithLength(word());
    else throw new UnusableDwarf("it has a kind of range that is not read");
  }
}

/** Before DWARF 5 every item is two words, whose values tell its kind. */
function oldItem(cursor: Cursor): Item {
  const ahead = cursor.fork();
  const [first, second] = [ahead.fixed(WORD_BYTES), ahead.fixed(WORD_BYTES)];
  if (first !== SETS_BASE) return first === 0 && second === 0 ? "end" : "offsets";
  cursor.at += WORD_BYTES;
  return "base";
}
