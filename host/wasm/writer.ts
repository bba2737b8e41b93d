// Writes whole modules, and sections that can be appended to one.
import { Assembler } from "./assembler.js";
import { EXTERNAL, FUNCTION_NAMES, HEADER, SECTION, TYPE_CODE } from "./sections.js";
import type { Global, Signature } from "./types.js";

/** A module that imports some functions and then `memory`, all from the module `host`. */
export interface ModulePlan {
  types: Signature[];
  imports: { name: string; type: number }[];
  memoryPages: number;
  /** `write` appends the function's locals and code. */
  functions: { type: number; write(): void }[];
  exports: { name: string; kind: number; index: number }[];
  tableSize?: number;
  elements?: { offset: number; functions: number[] }[];
  globals?: Global[];
}

const HAS_MAXIMUM = 1;

export function writeModule(out: Assembler, plan: ModulePlan): void {
  const { imports, functions, tableSize, elements = [], globals = [] } = plan;
  const section = <T>(id: number, items: readonly T[], write: (item: T) => void): void => {
    out.byte(id);
    out.sized(() => out.list(items, write));
  };
  const fixedSize = (kind: number, size: number): void => {
    for (const value of [kind, HAS_MAXIMUM, size, size]) out.unsigned(value);
  };

  out.copy(HEADER);
  section(SECTION.type, plan.types, ({ params, results }) => {
    out.byte(TYPE_CODE.function);
    for (const list of [params, results]) out.list(list, (type) => out.byte(TYPE_CODE[type]));
  });
  section(SECTION.import, [...imports, { name: "memory", type: null }], ({ name, type }) => {
    out.text("host");
    out.text(name);
    if (type === null) fixedSize(EXTERNAL.memory, plan.memoryPages);
    else out.code`${EXTERNAL.function} ${type}`;
  });
  section(SECTION.function, functions, ({ type }) => out.unsigned(type));
  section(SECTION.table, tableSize === undefined ? [] : [tableSize], (size) =>
    fixedSize(TYPE_CODE.functionReference, size),
  );
  section(SECTION.global, globals, ({ type, mutable, initial }) => {
    out.code`${TYPE_CODE[type]} ${Number(mutable)}`;
    if (type === "i32") out.code`i32.const ${initial} end`;
    else out.code`i64.const ${initial} end`;
  });
  section(SECTION.export, plan.exports, ({ name, kind, index }) => {
    out.text(name);
    out.code`${kind} ${index}`;
  });
  section(SECTION.element, elements, (element) => {
    out.code`0 i32.const ${element.offset} end`;
    out.list(element.functions, (index) => out.unsigned(index));
  });
  section(SECTION.code, functions, ({ write }) => out.sized(write));
}

export function customSection(name: string, content: Uint8Array): Uint8Array {
  const out = new Assembler();
  out.byte(SECTION.custom);
  out.sized(() => {
    out.text(name);
    out.copy(content);
  });
  return out.bytes();
}

/** The section that names functions, given a name for each index. */
export function nameSection(names: string[]): Uint8Array {
  const out = new Assembler();
  out.byte(FUNCTION_NAMES);
  out.sized(() =>
    out.list(names, (name, index) => {
      out.unsigned(index);
      out.text(name);
    }),
  );
  return customSection("name", out.bytes());
}
