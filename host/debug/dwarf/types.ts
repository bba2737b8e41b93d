// Turns DWARF's types into those of the debug table. Only the types of the ROM's variables are kept.
import { TAG, WORD_BYTES } from "../../dwarf/codes.js";
import type { Entry } from "../../dwarf/entries.js";
import { UnusableDwarf } from "../../dwarf/sections.js";
import { ALIASES, DEEPEST_TYPE, lengthsOf, POINTERS, sizeOf } from "../../dwarf/statics.js";
import type { Field, NativeType, NumberType } from "../variables/native-types.js";

const ENCODINGS: Record<number, NumberType["encoding"]> = {
  2: "boolean",
  4: "float",
  5: "signed",
  6: "signed",
  16: "character",
};
const QUALIFIERS: Record<number, string> = { [TAG.const]: "const ", [TAG.volatile]: "volatile " };
const RECORDS = [TAG.structure, TAG.class, TAG.union];
const WIDEST_NUMBER = 16;
const LONGEST_NAME = 200;
const OPAQUE = { kind: "struct", bytes: 0, fields: [] } satisfies Partial<NativeType>;

export class Types {
  private readonly all: NativeType[] = [];
  private readonly indices = new Map<Entry | undefined, number>();
  /** A type may point to itself, so each pointer is given its target at the end. */
  private readonly pending: { pointer: { target: number | null }; target: Entry }[] = [];
  private depth = 0;

  indexOf(entry: Entry | undefined): number {
    const known = this.indices.get(entry);
    if (known !== undefined) return known;
    if (++this.depth > DEEPEST_TYPE) throw new UnusableDwarf("it has a type that contains itself");
    const index = this.all.push(this.convert(entry)) - 1;
    this.depth--;
    this.indices.set(entry, index);
    return index;
  }

  finish(): NativeType[] {
    for (const { pointer, target } of this.pending) pointer.target = this.indexOf(target);
    return this.all;
  }

  private convert(named: Entry | undefined): NativeType {
    const [name, bytes, entry] = [nameOf(named), sizeOf(named), underlying(named)];
    if (!entry) return { ...OPAQUE, name };
    if (POINTERS.includes(entry.tag)) return this.pointer(name, entry);
    if (entry.tag === TAG.array) return { ...this.array(entry.reference("type"), lengthsOf(entry)), name };
    if (RECORDS.includes(entry.tag)) return this.record(name, bytes, entry);
    if (bytes === 0 || bytes > WIDEST_NUMBER) return { ...OPAQUE, name };
    const base = entry.tag === TAG.enumeration ? underlying(entry.reference("type")) : entry;
    const encoding = ENCODINGS[base?.number("encoding") ?? 0] ?? "unsigned";
    const names = entry.childrenWith(TAG.enumerator).map((enumerator) => ({
      name: enumerator.text("name") ?? "",
      bits: bitsOf(enumerator, "constantValue", bytes) ?? "",
    }));
    return { kind: "number", name, bytes, encoding, names };
  }

  private pointer(name: string, entry: Entry): NativeType {
    const target = entry.reference("type");
    const isReference = entry.tag !== TAG.pointer || name.startsWith("&");
    const pointer: NativeType = {
      kind: "pointer",
      name,
      bytes: WORD_BYTES,
      target: null,
      isReference,
      isText: isChar(target),
      isFunction: underlying(target)?.tag === TAG.functionType,
    };
    if (target && sizeOf(target) > 0) this.pending.push({ pointer, target });
    return pointer;
  }

  /** An array of several dimensions is an array of rows. */
  private array(item: Entry | undefined, [length = 0, ...inner]: number[]): NativeType {
    if (inner.length > DEEPEST_TYPE) throw new UnusableDwarf("it is damaged");
    const index = inner.length > 0 ? this.all.push(this.array(item, inner)) - 1 : this.indexOf(item);
    const bytes = length * this.all[index].bytes;
    const name = nameOf(item) + dimensions([length, ...inner]);
    return { kind: "array", name, bytes, item: index, length: bytes > 0 ? length : 0 };
  }

  private record(name: string, bytes: number, entry: Entry): NativeType {
    const [variants] = entry.childrenWith(TAG.variantPart);
    if (variants) return this.rustEnum(name, bytes, variants);
    const fields = this.fieldsOf(entry).filter(({ offset }) => offset >= 0 && offset <= bytes);
    const isSlice = fields.map((field) => field.name).join() === "data_ptr,length" && /^[&*]/.test(name);
    if (!isSlice) return { kind: "struct", name, bytes, fields };
    const [pointer, length] = fields;
    return { kind: "slice", name, bytes, pointer, length, isText: /[& ]str$/.test(name) };
  }

  /** The members of a base class, and of a struct or union that has no name, count as the record's own. */
  private fieldsOf(record: Entry): Field[] {
    return record.childrenWith(TAG.member, TAG.inheritance).flatMap((member) => {
      // A static member lies elsewhere, and the offset of a virtual base is known only at run time.
      if (member.ownValue("declaration") || member.value("memberOffset")?.meaning === "bytes") return [];
      const field = this.field(member);
      const type = this.all[field.type];
      if (field.name) return field;
      if (type.kind !== "struct") return [];
      record.unit.sections.count(type.fields.length);
      return type.fields.map((inner) => ({ ...inner, offset: field.offset + inner.offset }));
    });
  }

  private field(member: Entry): Field {
    // Rust names the fields of a tuple __0, __1 and so on.
    const name = member.text("name")?.replace(/^__(?=\d+$)/, "") ?? "";
    const type = this.indexOf(member.reference("type"));
    const [offset, width] = [member.number("memberOffset") ?? 0, member.number("bitSize")];
    if (!width) return { name, type, offset };
    // The older attribute counts from the top bit of a word of the field's type.
    const wordBits = 8 * (member.number("byteSize") ?? this.all[type].bytes);
    const fromTop = Number(BigInt.asIntN(64, BigInt(bitsOf(member, "bitOffset", 8) ?? 0)));
    const first = member.number("dataBitOffset") ?? 8 * offset + wordBits - fromTop - width;
    if (width < 0 || width > 8 * WIDEST_NUMBER) throw new UnusableDwarf("it is damaged");
    return { name, type, offset: Math.floor(first / 8), bits: { shift: first & 7, width } };
  }

  private rustEnum(name: string, bytes: number, part: Entry): NativeType {
    const discriminant = part.reference("discriminant");
    const tag = discriminant ? this.field(discriminant) : null;
    const tagBytes = tag ? Math.min(this.all[tag.type].bytes, WIDEST_NUMBER) : 0;
    const variants = part.childrenWith(TAG.variant).flatMap((variant) =>
      variant.childrenWith(TAG.member).map((member) => {
        const field = this.field(member);
        const contents = this.all[field.type];
        const [only, second] = contents.kind === "struct" ? contents.fields : [];
        // `Some(5)` is shown as { Some: 5 }.
        const inner =
          only?.name === "0" && !second ? { type: only.type, offset: field.offset + only.offset } : {};
        return { ...field, ...inner, tag: bitsOf(variant, "discriminantValue", tagBytes) };
      }),
    );
    return { kind: "variants", name, bytes, tag, variants };
  }
}

/** The digits of an attribute's low bytes, as an unsigned number. */
function bitsOf(
  entry: Entry,
  attribute: "constantValue" | "discriminantValue" | "bitOffset",
  bytes: number,
): string | null {
  const raw = entry.value(attribute)?.raw;
  return typeof raw === "number" || typeof raw === "bigint"
    ? `${BigInt.asUintN(8 * bytes, BigInt(raw))}`
    : null;
}

/** The type behind any names and qualifiers. Undefined is `void`. */
function underlying(type: Entry | undefined): Entry | undefined {
  let found = type;
  for (let steps = 0; found && ALIASES.includes(found.tag); steps++) {
    found = steps < DEEPEST_TYPE ? found.reference("type") : undefined;
  }
  return found;
}

/** `int8_t` and `unsigned char` are numbers, and only plain `char` is text. */
function isChar(type: Entry | undefined): boolean {
  return underlying(type)?.text("name") === "char" && sizeOf(type) === 1;
}

function dimensions(lengths: number[]): string {
  return lengths.map((length) => `[${length || ""}]`).join("");
}

function nameOf(type: Entry | undefined, depth = 0): string {
  if (!type || depth > DEEPEST_TYPE) return "void";
  const given = type.text("name")?.slice(0, LONGEST_NAME);
  if (given) return given;
  if (RECORDS.includes(type.tag)) return type.tag === TAG.union ? "union" : "struct";
  if (type.tag === TAG.enumeration) return "enum";
  const inner = nameOf(type.reference("type"), depth + 1);
  if (POINTERS.includes(type.tag)) return `${inner}${inner.endsWith("*") ? "" : " "}*`;
  if (type.tag === TAG.array) return inner + dimensions(lengthsOf(type));
  if (!ALIASES.includes(type.tag)) return "function";
  const qualifier = QUALIFIERS[type.tag] ?? "";
  return inner.endsWith("*") ? inner + qualifier.trim() : qualifier + inner;
}
