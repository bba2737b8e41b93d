// Decodes a valid wasm file, and refuses whatever the handset's processor lacks.
import {
  BinaryReader,
  type IDataSegmentBody,
  type IElementSegment,
  type IExportEntry,
  type IFunctionEntry,
  type IFunctionInformation,
  type IGlobalVariable,
  type IImportEntry,
  type IMemoryType,
  type IOperatorInformation,
  type ISectionInformation,
  type IStartEntry,
  type ITableType,
  type ITypeEntry,
  type Type,
} from "wasmparser";
import { InputError, messageOf } from "../base/errors.js";
import { printable, quote, suggestion } from "../base/text.js";
import { decodeCode } from "./code.js";
import { IMPORT_MODULE, IMPORT_NAMES, isImportName } from "./imports.js";
import { PAGE_BYTES } from "./layout.js";
import type { Module, ValueType } from "./module.js";
import { OPCODES } from "./opcodes.js";
import { checkLimit, SECTION } from "./sections.js";

// wasmparser declares these as const enums, which leave nothing to import at run time.
const STATE = {
  error: -1,
  finished: 2,
  section: 3,
  type: 11,
  import: 12,
  function: 13,
  table: 14,
  memory: 15,
  export: 17,
  start: 22,
  tag: 23,
  initOperator: 26,
  body: 28,
  element: 33,
  elementEnd: 35,
  data: 36,
  dataBytes: 37,
  global: 39,
};
const KIND = { function: 0, memory: 2 };
const ACTIVE = 0;
const END = OPCODES.get("end");
const CONSTANTS = [OPCODES.get("i32.const"), OPCODES.get("i64.const")];
const REF_FUNC = 0xd2;
const EMPTY_BLOCK = -64;
const FUNCTION_REFERENCE = -16;
const VALUE_TYPES: Record<number, ValueType | undefined> = { [-1]: "i32", [-2]: "i64" };

const MAX_TABLE_ENTRIES = 65_536;
const INTEGERS_ONLY = "the handset has only the integers i32 and i64";

const utf8 = new TextDecoder();

export function decodeModule(file: Uint8Array, names: Map<number, string>): Module {
  try {
    return new Decoder(file, names).decode();
  } catch (error) {
    if (error instanceof InputError) throw error;
    // An engine validates features that are newer than the parser.
    throw new InputError(`the ROM uses something beyond WebAssembly 1.0 (${printable(messageOf(error))})`);
  }
}

class Decoder {
  private readonly reader = new BinaryReader();
  private readonly module: Module = {
    types: [],
    functions: [],
    globals: [],
    exports: new Map(),
    start: null,
    memoryBytes: 0,
    tableSize: 0,
    elements: [],
    data: [],
  };
  /** Signatures with a float or a reference are harmless until something uses them. */
  private readonly foreignTypes = new Set<number>();
  /** Reported last, since an instruction in a named function says more than a type does. */
  private foreignUse: string | null = null;
  private nextBody = 0;
  private tables = 0;
  private memoryExported = false;

  constructor(
    private readonly file: Uint8Array,
    private readonly names: Map<number, string>,
  ) {
    this.reader.setData(file.buffer as ArrayBuffer, 0, file.length);
  }

  decode(): Module {
    while (this.next() !== STATE.finished) this.entry(this.state, this.reader.result);
    if (this.foreignUse) throw new InputError(`${this.foreignUse}; ${INTEGERS_ONLY}`);
    if (!this.memoryExported) throw new InputError('the ROM does not export its memory as "memory"');
    return this.module;
  }

  private entry(state: number, entry: unknown): void {
    const { module } = this;
    if (state === STATE.tag) throw new InputError("the ROM declares exceptions, which the handset lacks");
    if (state === STATE.section && (entry as ISectionInformation).id === SECTION.custom) {
      this.reader.skipSection();
    } else if (state === STATE.type) this.type(entry as ITypeEntry);
    else if (state === STATE.import) this.import(entry as IImportEntry);
    else if (state === STATE.function) this.declare((entry as IFunctionEntry).typeIndex, null);
    else if (state === STATE.table) this.table(entry as ITableType);
    else if (state === STATE.memory) this.memory(entry as IMemoryType);
    else if (state === STATE.global) this.global(entry as IGlobalVariable);
    else if (state === STATE.export) this.export(entry as IExportEntry);
    else if (state === STATE.start) module.start = (entry as IStartEntry).index;
    else if (state === STATE.element) this.element(entry as IElementSegment);
    else if (state === STATE.body) this.body(entry as IFunctionInformation);
    else if (state === STATE.data) this.data(entry as IElementSegment);
  }

  private type({ params = [], returns = [] }: ITypeEntry): void {
    if ([...params, ...returns].some((type) => !VALUE_TYPES[type.code])) {
      this.foreignTypes.add(this.module.types.length);
    }
    const convert = (type: Type): ValueType => VALUE_TYPES[type.code] ?? "i32";
    this.module.types.push({ params: params.map(convert), results: returns.map(convert) });
  }

  private import({ module, field, kind, funcTypeIndex = 0 }: IImportEntry): void {
    const [from, name] = [utf8.decode(module), utf8.decode(field)];
    const problem = `unknown import ${quote(`${from}.${name}`)}`;
    if (kind === KIND.memory) throw new InputError(`${problem}: a ROM defines its own memory and exports it`);
    if (kind !== KIND.function || from !== IMPORT_MODULE) {
      throw new InputError(`${problem}: a ROM imports only functions, from module "${IMPORT_MODULE}"`);
    }
    if (!isImportName(name)) throw new InputError(problem + suggestion(name, IMPORT_NAMES));
    this.declare(funcTypeIndex, name);
    this.nextBody++;
  }

  private declare(type: number, imported: string | null): void {
    const { functions, types } = this.module;
    const given = imported ? `${IMPORT_MODULE}.${imported}` : this.names.get(functions.length);
    const name = given ? printable(given) : numberedName(functions.length);
    functions.push({ name, type, signature: types[type], imported, locals: [], code: [] });
    if (imported) this.noteType(type, `import "${name}"`);
  }

  private table({ elementType, limits }: ITableType): void {
    if (++this.tables > 1 || elementType.code !== FUNCTION_REFERENCE) {
      throw new InputError("a ROM has at most one table, and it holds functions");
    }
    checkLimit("the ROM's table", limits.initial, "entries", MAX_TABLE_ENTRIES);
    this.module.tableSize = limits.initial;
  }

  private memory({ limits: { initial, maximum }, shared }: IMemoryType): void {
    if (shared || this.module.memoryBytes > 0) throw new InputError("a ROM has one memory, not shared");
    if (maximum !== initial) {
      throw new InputError(
        `the memory is not fixed: its initial size is ${initial} pages and its maximum is ${maximum ?? "not set"}; make them equal`,
      );
    }
    this.module.memoryBytes = initial * PAGE_BYTES;
  }

  private global({ type }: IGlobalVariable): void {
    const who = `global ${this.module.globals.length}`;
    const valueType = this.valueType(type.contentType, who);
    const foreign = !VALUE_TYPES[type.contentType.code];
    const initial = foreign ? 0n : this.constant(who);
    this.module.globals.push({ type: valueType, mutable: type.mutability === 1, initial });
  }

  private export({ field, kind, index }: IExportEntry): void {
    const name = utf8.decode(field);
    if (kind === KIND.memory && name === "memory") this.memoryExported = true;
    if (kind !== KIND.function) return;
    this.module.exports.set(name, index);
    const fn = this.module.functions[index];
    if (fn.name === numberedName(index) && name) fn.name = printable(name.slice(0, 200));
  }

  private element({ mode }: IElementSegment): void {
    if (mode !== ACTIVE) throw new InputError("the ROM has a passive table segment, which the handset lacks");
    const offset = Number(BigInt.asUintN(32, this.constant("a table segment")));
    const functions: number[] = [];
    while (this.next() !== STATE.elementEnd) {
      if (this.state !== STATE.initOperator) continue;
      const { code, funcIndex = 0 } = this.reader.result as IOperatorInformation;
      if (code === REF_FUNC) functions.push(funcIndex);
      else if (code !== END) throw new InputError("a table segment holds only functions");
    }
    if (offset + functions.length > this.module.tableSize) {
      throw new InputError("a table segment lies outside the ROM's table");
    }
    this.module.elements.push({ offset, functions });
  }

  private data({ mode }: IElementSegment): void {
    if (mode !== ACTIVE) throw new InputError("the ROM has a passive data segment, which the handset lacks");
    const offset = Number(BigInt.asUintN(32, this.constant("a data segment")));
    while (this.next() !== STATE.dataBytes);
    const bytes = (this.reader.result as IDataSegmentBody).data;
    if (offset + bytes.length > this.module.memoryBytes) {
      throw new InputError(`the data segment at 0x${offset.toString(16)} lies outside the ROM's memory`);
    }
    this.module.data.push({ offset, bytes });
  }

  private body({ locals }: IFunctionInformation): void {
    const fn = this.module.functions[this.nextBody++];
    const who = `function "${fn.name}"`;
    this.noteType(fn.type, who);
    fn.locals = locals.map(({ count, type }) => ({ count, type: this.valueType(type, who) }));
    fn.code = decodeCode(this.file, this.reader.position, who, (type) => {
      if (type >= 0) this.noteType(type, who);
      else if (type !== EMPTY_BLOCK) this.valueType({ code: type }, who);
    });
    this.reader.skipFunctionBody();
  }

  /** Reads an initialiser, which must be one plain constant. */
  private constant(who: string): bigint {
    this.next();
    this.next();
    const { code, literal } = this.reader.result as IOperatorInformation;
    this.next();
    const ended = (this.reader.result as IOperatorInformation).code === END;
    if (!ended || !CONSTANTS.includes(code)) {
      throw new InputError(`${who} must start from a plain integer constant`);
    }
    return BigInt(String(literal));
  }

  private valueType(type: Pick<Type, "code">, who: string): ValueType {
    const valueType = VALUE_TYPES[type.code];
    if (!valueType) this.foreignUse ??= `${who} holds a float, vector or reference`;
    return valueType ?? "i32";
  }

  private noteType(type: number, who: string): void {
    if (this.foreignTypes.has(type)) this.foreignUse ??= `${who} passes a float, vector or reference`;
  }

  private get state(): number {
    return this.reader.state;
  }

  private next(): number {
    if (!this.reader.read()) throw new Error("it ends too soon");
    if (this.state === STATE.error) throw this.reader.error;
    return this.state;
  }
}

function numberedName(index: number): string {
  return `function[${index}]`;
}
