// Decodes a wasm file that the engine has validated, and refuses whatever the handset's processor lacks.
import { InputError } from "../base/errors.js";
import { PAGE_BYTES } from "../base/layout.js";
import { printable, quote } from "../base/printable.js";
import { suggestion } from "../base/suggestion.js";
import { type DeviceImport, IMPORT_MODULE, IMPORTS } from "../devices/index.js";
import type { Dwarf } from "../dwarf/dwarf.js";
import { decodeCode, type Signatures } from "../wasm/code.js";
import { Cursor } from "../wasm/cursor.js";
import { OPCODES } from "../wasm/opcodes.js";
import { EXTERNAL, SECTION, type Section, TYPE_CODE } from "../wasm/sections.js";
import type { Signature, ValueType } from "../wasm/types.js";
import { demangle } from "./demangle.js";
import { checkLimit, MAX_TABLE_ENTRIES } from "./limits.js";
import type { Module } from "./module.js";
import { describeRefusals, type Refusal } from "./refusals.js";

const END = OPCODES.get("end")?.code;
const CONSTANTS = [OPCODES.get("i32.const")?.code, OPCODES.get("i64.const")?.code];
const REF_FUNC = 0xd2;
const LONGEST_NAME = 200;
/** `(ref null T)` and `(ref T)`, which are followed by T. */
const TYPED_REFERENCES = [0x63, 0x64];
// Flags before the sizes of a memory or a table, and before a segment.
const LIMITS = { hasMaximum: 1, shared: 2, wide: 4 };
const SEGMENT = { passive: 1, hasIndex: 2, hasExpressions: 4 };

export function decodeModule(
  file: Uint8Array,
  sections: Section[],
  names: Map<number, string>,
  dwarf: Dwarf | null,
): Module {
  const decoder = new Decoder(file, names);
  const { module, refusals } = decoder;
  try {
    for (const section of sections) decoder.read(section);
  } catch (error) {
    // An earlier refusal says more than what has followed from it.
    if (refusals.length === 0 || !(error instanceof InputError)) throw error;
  }
  if (refusals.length > 0) throw new InputError(describeRefusals(refusals, module, dwarf));
  return decoder.finish();
}

class Decoder {
  private readonly input: Cursor;
  readonly refusals: Refusal[] = [];
  readonly module: Module = {
    types: [],
    functions: [],
    globals: [],
    exports: new Map(),
    exportedValues: new Map(),
    start: null,
    memoryBytes: 0,
    tableSize: 0,
    elements: [],
    data: [],
    memoryStack: null,
  };
  /** Signatures with a float, a vector or a reference. They are harmless until something uses them. */
  private readonly nonIntegerTypes = new Set<Signature>();
  /** The first such use. It is reported last, since an instruction in a named function says more. */
  private nonIntegerUse: string | null = null;
  private nextBody = 0;
  private tables = 0;
  private memoryExported = false;

  constructor(
    file: Uint8Array,
    private readonly names: Map<number, string>,
  ) {
    this.input = new Cursor(file);
  }

  read({ id, start }: Section): void {
    const { input } = this;
    input.at = start;
    if (id === SECTION.type) input.list(() => this.type());
    else if (id === SECTION.import) input.list(() => this.import());
    else if (id === SECTION.function) input.list(() => this.declare(input.unsigned(), null));
    else if (id === SECTION.table) input.list(() => this.table());
    else if (id === SECTION.memory) input.list(() => this.memory());
    else if (id === SECTION.global) this.globals();
    else if (id === SECTION.export) input.list(() => this.export());
    else if (id === SECTION.start) this.module.start = input.unsigned();
    else if (id === SECTION.element) input.list(() => this.element());
    else if (id === SECTION.code) input.list(() => this.body());
    else if (id === SECTION.data) input.list(() => this.data());
    else if (id === SECTION.tag) throw new InputError("the ROM declares exceptions, which the handset lacks");
  }

  finish(): Module {
    if (this.nonIntegerUse) {
      throw new InputError(`${this.nonIntegerUse}; the handset has only the integers i32 and i64`);
    }
    if (!this.memoryExported) throw new InputError('the ROM does not export its memory as "memory"');
    return this.module;
  }

  private type(): void {
    const { input } = this;
    if (input.byte() !== TYPE_CODE.function)
      throw new InputError("the ROM has a type beyond WebAssembly 1.0");
    const lists = [0, 1].map(() => input.list(() => readValueType(input)));
    const [params, results] = lists.map((list) => list.map((type) => type ?? "i32"));
    const signature = { params, results };
    if (lists.flat().includes(null)) this.nonIntegerTypes.add(signature);
    this.module.types.push(signature);
  }

  private import(): void {
    const { input } = this;
    const [from, name, kind] = [input.name(), input.name(), input.byte()];
    const problem = `unknown import ${quote(`${from}.${name}`)}`;
    if (kind === EXTERNAL.memory) {
      throw new InputError(`${problem}: a ROM defines its own memory and exports it`);
    }
    const rule = `: a ROM imports only functions, from module "${IMPORT_MODULE}"`;
    if (kind !== EXTERNAL.function) throw new InputError(problem + rule);
    const imported = from === IMPORT_MODULE ? (IMPORTS.get(name) ?? null) : null;
    const index = this.nextBody++;
    this.declare(input.unsigned(), imported);
    if (imported) return;
    let reason = from === IMPORT_MODULE ? suggestion(name, IMPORTS.keys()) : rule;
    if (from.startsWith("wasi")) reason = `, which is a system call${rule}`;
    this.module.functions[index].name = printable(`${from}.${name}`.slice(0, LONGEST_NAME));
    this.refusals.push({ function: index, offset: null, message: problem + reason });
  }

  private declare(type: number, imported: DeviceImport | null): void {
    const { functions, types } = this.module;
    const given = imported ? `${IMPORT_MODULE}.${imported.name}` : this.names.get(functions.length);
    const name = given ? printable(demangle(given).slice(0, LONGEST_NAME)) : numberedName(functions.length);
    functions.push({ name, type, signature: types[type], imported, locals: [], code: [], bytes: 0 });
    if (imported) this.signature(type, `import "${name}"`);
  }

  private table(): void {
    if (++this.tables > 1 || this.input.byte() !== TYPE_CODE.functionReference) {
      throw new InputError("a ROM has at most one table, and it holds functions");
    }
    this.module.tableSize = this.limits().initial;
    checkLimit("the ROM's table", this.module.tableSize, "entries", MAX_TABLE_ENTRIES);
  }

  private memory(): void {
    const { initial, maximum, shared } = this.limits();
    if (shared || this.module.memoryBytes > 0) throw new InputError("a ROM has one memory, not shared");
    if (maximum !== initial) {
      throw new InputError(
        `the memory is not fixed: its initial size is ${initial} pages and its maximum is ${maximum ?? "not set"}; make them equal`,
      );
    }
    this.module.memoryBytes = initial * PAGE_BYTES;
  }

  private limits(): { initial: number; maximum: number | null; shared: boolean } {
    const { input } = this;
    const flags = input.unsigned();
    if (flags >= LIMITS.wide) throw new InputError("the ROM has 64-bit addresses, which the handset lacks");
    const initial = input.unsigned();
    const maximum = flags & LIMITS.hasMaximum ? input.unsigned() : null;
    return { initial, maximum, shared: (flags & LIMITS.shared) !== 0 };
  }

  private globals(): void {
    const { input } = this;
    for (let index = 0, count = input.unsigned(); index < count; index++) {
      const type = readValueType(input);
      this.integer(type, `global ${index}`);
      // Only an integer's initialiser can be read, and the ROM will be refused anyway.
      if (!type) return;
      this.module.globals.push({
        type,
        mutable: input.byte() === 1,
        initial: this.constant(`global ${index}`),
      });
    }
  }

  private export(): void {
    const { input } = this;
    const [name, kind, index] = [input.name(), input.byte(), input.unsigned()];
    if (kind === EXTERNAL.memory && name === "memory") this.memoryExported = true;
    if (kind === EXTERNAL.global)
      this.module.exportedValues.set(name, Number(this.module.globals[index]?.initial));
    if (kind !== EXTERNAL.function) return;
    this.module.exports.set(name, index);
    const fn = this.module.functions[index];
    if (fn.name === numberedName(index) && name) fn.name = printable(name.slice(0, LONGEST_NAME));
  }

  private element(): void {
    const { input } = this;
    const { flags, offset } = this.segment("table");
    // This passes over the type of its entries, which is that of the table.
    if (flags & SEGMENT.hasIndex) readValueType(input);
    const functions = input.list(() =>
      flags & SEGMENT.hasExpressions ? this.reference() : input.unsigned(),
    );
    if (offset + functions.length > this.module.tableSize) {
      throw new InputError("a table segment lies outside the ROM's table");
    }
    this.module.elements.push({ offset, functions });
  }

  private reference(): number {
    const { input } = this;
    const index = input.byte() === REF_FUNC ? input.unsigned() : null;
    if (index === null || input.byte() !== END) throw new InputError("a table segment holds only functions");
    return index;
  }

  private data(): void {
    const { offset } = this.segment("data");
    const bytes = this.input.sized().rest();
    if (offset + bytes.length > this.module.memoryBytes) {
      throw new InputError(`the data segment at 0x${offset.toString(16)} lies outside the ROM's memory`);
    }
    this.module.data.push({ offset, bytes });
  }

  private segment(kind: "table" | "data"): { flags: number; offset: number } {
    const flags = this.input.unsigned();
    if (flags & SEGMENT.passive) {
      throw new InputError(`the ROM has a passive ${kind} segment, which the handset lacks`);
    }
    if (flags & SEGMENT.hasIndex) this.input.unsigned();
    return { flags, offset: Number(BigInt.asUintN(32, this.constant(`a ${kind} segment`))) };
  }

  private body(): void {
    const start = this.input.at;
    const input = this.input.sized();
    const index = this.nextBody++;
    const fn = this.module.functions[index];
    fn.bytes = this.input.at - start;
    const who = `function "${fn.name}"`;
    this.signature(fn.type, who);
    fn.locals = input.list(() => ({
      count: input.unsigned(),
      type: this.integer(readValueType(input), who),
    }));
    const signatures: Signatures = {
      ofType: (type) => (type < 0 ? this.blockType(type, input, who) : this.signature(type, who)),
      ofFunction: (callee) => this.module.functions[callee].signature,
    };
    fn.code = decodeCode(input, signatures, (offset, what) =>
      this.refusals.push({ function: index, offset, message: `${who} uses ${what}` }),
    );
  }

  private blockType(shorthand: number, input: Cursor, who: string): Signature {
    const code = shorthand & 0x7f;
    return {
      params: [],
      results: code === TYPE_CODE.none ? [] : [this.integer(readValueType(input, code), who)],
    };
  }

  /** Reads an initialiser, which must be one plain constant. */
  private constant(who: string): bigint {
    const { input } = this;
    const value = CONSTANTS.includes(input.byte()) ? input.signedBigInt() : null;
    if (value === null || input.byte() !== END) {
      throw new InputError(`${who} must start from a plain integer constant`);
    }
    return value;
  }

  private integer(type: ValueType | null, who: string): ValueType {
    if (!type) this.nonIntegerUse ??= `${who} holds a float, vector or reference`;
    return type ?? "i32";
  }

  private signature(index: number, who: string): Signature {
    const signature = this.module.types[index];
    if (this.nonIntegerTypes.has(signature))
      this.nonIntegerUse ??= `${who} passes a float, vector or reference`;
    return signature;
  }
}

/** Null for a float, a vector or a reference. */
function readValueType(input: Cursor, code = input.byte()): ValueType | null {
  if (TYPED_REFERENCES.includes(code)) input.signed();
  if (code === TYPE_CODE.i32) return "i32";
  return code === TYPE_CODE.i64 ? "i64" : null;
}

function numberedName(index: number): string {
  return `function[${index}]`;
}
