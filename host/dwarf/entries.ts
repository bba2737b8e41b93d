// Reads `.debug_info`. It has a unit for each compiled file, and a unit is a tree of entries with attributes.
import type { Cursor } from "../wasm/cursor.js";
import { ATTRIBUTE, type Attribute, WORD_BYTES } from "./codes.js";
import { type Form, formOf, IMPLICIT_CONSTANT, type Meaning, type RawValue } from "./forms.js";
import { type DwarfSections, readHeader, UnusableDwarf } from "./sections.js";

/** Entries of one shape share an abbreviation, and hold only their values. */
interface Abbreviation {
  tag: number;
  hasChildren: boolean;
  attributes: number[];
  forms: Form[];
}

export interface Value {
  meaning: Meaning;
  raw: RawValue;
  /** The unit of the entry that has the attribute. Indices and file numbers are that unit's. */
  unit: Unit;
}

/** Version 2 gives the offsets of fields as expressions, which are not read. */
const OLDEST_VERSION = 3;
const COMPILE_UNIT = 1;
const DEEPEST_TREE = 500;
const LONGEST_CHAIN_OF_ORIGINS = 8;

export class Entry {
  readonly children: Entry[] = [];

  constructor(
    readonly unit: Unit,
    readonly parent: Entry | null,
    private readonly abbreviation: Abbreviation,
    private readonly values: RawValue[],
  ) {}

  get tag(): number {
    return this.abbreviation.tag;
  }

  /** An inlined copy or a definition leaves out what it shares with the entry that it was made from. */
  get origin(): Entry | undefined {
    return referredTo(this.ownValue("abstractOrigin") ?? this.ownValue("specification"));
  }

  ownValue(attribute: Attribute): Value | undefined {
    const { attributes, forms } = this.abbreviation;
    const nth = attributes.indexOf(ATTRIBUTE[attribute]);
    return nth < 0 ? undefined : { meaning: forms[nth].meaning, raw: this.values[nth], unit: this.unit };
  }

  /** Its own value, or else its origin's. */
  value(attribute: Attribute, steps = LONGEST_CHAIN_OF_ORIGINS): Value | undefined {
    return this.ownValue(attribute) ?? (steps > 0 ? this.origin?.value(attribute, steps - 1) : undefined);
  }

  /** Undefined too if the value is worked out at run time, as the length of some arrays is. */
  number(attribute: Attribute): number | undefined {
    const value = this.value(attribute);
    if (value?.meaning === "address index") return value.unit.address(Number(value.raw));
    return value && ["constant", "address", "offset"].includes(value.meaning) ? Number(value.raw) : undefined;
  }

  text(attribute: Attribute): string | undefined {
    const value = this.value(attribute);
    if (value?.meaning !== "string index") return value && textOf(this.unit.sections, value);
    const { sections, root } = value.unit;
    const offset = sections.word("str_offsets", root.number("stringOffsetsBase") ?? 0, Number(value.raw));
    return sections.at("str", offset).terminatedText();
  }

  reference(attribute: Attribute): Entry | undefined {
    return referredTo(this.value(attribute));
  }

  childrenWith(...tags: number[]): Entry[] {
    return this.children.filter(({ tag }) => tags.includes(tag));
  }
}

export class Unit {
  readonly version: number;
  readonly root: Entry;
  private readonly start: number;

  /** Reads the unit at the cursor, and adds its entries to `entries`, by their offsets in the section. */
  constructor(
    readonly sections: DwarfSections,
    cursor: Cursor,
    readonly entries: Map<number, Entry>,
  ) {
    this.start = cursor.at;
    const { version, body } = readHeader(cursor, OLDEST_VERSION);
    this.version = version;
    const [kind, addressBytes] = version === 5 ? [body.byte(), body.byte()] : [COMPILE_UNIT, 0];
    if (kind !== COMPILE_UNIT) throw new UnusableDwarf("it is split, or has units of types");
    const abbreviations = readAbbreviations(sections, body.fixed(WORD_BYTES));
    if ((addressBytes || body.byte()) !== WORD_BYTES)
      throw new UnusableDwarf("its addresses are not of 32 bits");
    this.root = this.readTree(body, abbreviations);
  }

  /** DWARF 5 keeps a unit's addresses in a table. */
  address(index: number): number {
    const base = Number(this.root.ownValue("addressesBase")?.raw ?? 0);
    return this.sections.word("addr", base, index);
  }

  entryAt(offsetInUnit: number): Entry | undefined {
    return this.entries.get(this.start + offsetInUnit);
  }

  private readTree(body: Cursor, abbreviations: Map<number, Abbreviation>): Entry {
    const open: Entry[] = [];
    for (;;) {
      const offset = body.at;
      const code = body.unsigned();
      let finished = code === 0 ? open.pop() : undefined;
      if (!finished) {
        const abbreviation = abbreviations.get(code);
        if (!abbreviation || open.length > DEEPEST_TREE) throw new UnusableDwarf("it is damaged");
        this.sections.count(1 + abbreviation.forms.length);
        const values = abbreviation.forms.map(({ read }) => read(body));
        const entry = new Entry(this, open.at(-1) ?? null, abbreviation, values);
        entry.parent?.children.push(entry);
        this.entries.set(offset, entry);
        if (abbreviation.hasChildren) open.push(entry);
        else finished = entry;
      }
      if (finished && open.length === 0) return finished;
    }
  }
}

export function readUnits(sections: DwarfSections): Unit[] {
  const units: Unit[] = [];
  const entries = new Map<number, Entry>();
  for (const cursor = sections.at("info"); !cursor.done; ) units.push(new Unit(sections, cursor, entries));
  return units;
}

/** The text of a value that holds it, or that says where it is in a section of strings. */
export function textOf(sections: DwarfSections, { meaning, raw }: Omit<Value, "unit">): string | undefined {
  if (meaning === "string offset") return sections.at("str", Number(raw)).terminatedText();
  if (meaning === "line string offset") return sections.at("line_str", Number(raw)).terminatedText();
  return typeof raw === "string" ? raw : undefined;
}

function referredTo(value: Value | undefined): Entry | undefined {
  if (value?.meaning === "reference in unit") return value.unit.entryAt(Number(value.raw));
  return value?.meaning === "reference" ? value.unit.entries.get(Number(value.raw)) : undefined;
}

function readAbbreviations(sections: DwarfSections, offset: number): Map<number, Abbreviation> {
  const abbreviations = new Map<number, Abbreviation>();
  const cursor = sections.at("abbrev", offset);
  for (let code = cursor.unsigned(); code !== 0; code = cursor.unsigned()) {
    const [tag, hasChildren] = [cursor.unsigned(), cursor.byte() !== 0];
    const abbreviation: Abbreviation = { tag, hasChildren, attributes: [], forms: [] };
    abbreviations.set(code, abbreviation);
    for (;;) {
      sections.count();
      const [attribute, form] = [cursor.unsigned(), cursor.unsigned()];
      if (attribute === 0) break;
      const implicit = form === IMPLICIT_CONSTANT ? cursor.signedBigInt() : null;
      abbreviation.attributes.push(attribute);
      abbreviation.forms.push(
        implicit === null ? formOf(form) : { meaning: "constant", read: () => implicit },
      );
    }
  }
  return abbreviations;
}
