// The outline of a wasm file. It is read before the engine validates the file, so it trusts nothing.
import { InputError } from "../base/errors.js";
import { formatCount } from "../base/numbers.js";
import { Cursor } from "./cursor.js";

export const SECTION = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  element: 9,
  code: 10,
  data: 11,
};

export const HEADER_BYTES = 8;
const MAX_FUNCTIONS = 20_000;
/** More than this could not be called even on the largest stack. */
const MAX_LOCALS = 16_384;
const MAX_LOCALS_IN_ROM = 1_000_000;
export const FUNCTION_NAMES = 1;
const LONGEST_NAME_BYTES = 200;

export interface Section {
  id: number;
  /** Empty but for a custom section. */
  name: string;
  payload: Uint8Array;
}

const utf8 = new TextDecoder();

export function readSections(file: Uint8Array): Section[] {
  const sections: Section[] = [];
  for (const cursor = new Cursor(file.subarray(HEADER_BYTES)); !cursor.done; ) {
    const id = cursor.unsigned();
    const content = new Cursor(cursor.sized());
    const name = id === SECTION.custom ? utf8.decode(content.sized()) : "";
    sections.push({ id, name, payload: content.rest() });
  }
  return sections;
}

/** A few bytes can claim billions of locals, and the engine would make room for each. */
export function checkCodeLimits(code: Uint8Array, nameOf: (body: number) => string): void {
  const cursor = new Cursor(code);
  const bodies = cursor.unsigned();
  checkLimit("the ROM", bodies, "functions", MAX_FUNCTIONS);
  let total = 0;
  for (let body = 0; body < bodies; body++) {
    const declarations = new Cursor(cursor.sized());
    let locals = 0;
    for (let runs = declarations.unsigned(); runs > 0; runs--) {
      locals += declarations.unsigned();
      declarations.unsigned();
    }
    if (locals > MAX_LOCALS) checkLimit(nameOf(body), locals, "locals", MAX_LOCALS);
    total += locals;
  }
  checkLimit("the ROM", total, "locals", MAX_LOCALS_IN_ROM);
}

export function checkLimit(who: string, count: number, what: string, limit: number): void {
  if (count > limit) {
    throw new InputError(`${who} declares ${formatCount(count)} ${what}; the limit is ${formatCount(limit)}`);
  }
}

/** How many entries a section claims to hold. */
export function entryCount(payload: Uint8Array | undefined): number {
  return payload ? new Cursor(payload).unsigned() : 0;
}

/** Function names by index. Names are only a help, so a damaged section gives what it can. */
export function readFunctionNames(nameSection: Uint8Array | undefined): Map<number, string> {
  const names = new Map<number, string>();
  try {
    for (const cursor = new Cursor(nameSection ?? new Uint8Array()); !cursor.done; ) {
      const kind = cursor.unsigned();
      const entries = new Cursor(cursor.sized());
      for (let left = kind === FUNCTION_NAMES ? entries.unsigned() : 0; left > 0; left--) {
        names.set(entries.unsigned(), utf8.decode(entries.sized().subarray(0, LONGEST_NAME_BYTES)));
      }
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return names;
}
