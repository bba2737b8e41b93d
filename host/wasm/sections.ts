import { concatBytes } from "../base/bytes.js";
import { unlessRefused } from "../base/errors.js";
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
  start: 8,
  element: 9,
  code: 10,
  data: 11,
  tag: 13,
};

/** What an import or an export is. */
export const EXTERNAL = { function: 0, table: 1, memory: 2, global: 3 };
export const TYPE_CODE = { i32: 0x7f, i64: 0x7e, functionReference: 0x70, function: 0x60, none: 0x40 };

export const HEADER = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
/** Parts of the `name` section. */
export const FUNCTION_NAMES = 1;
export const GLOBAL_NAMES = 7;

export interface Section {
  id: number;
  /** Empty but for a custom section. */
  name: string;
  payload: Uint8Array;
  /** Where the payload starts in the file. */
  start: number;
  /** The section with its header. */
  whole: Uint8Array;
}

export function readSections(file: Uint8Array): Section[] {
  const sections: Section[] = [];
  for (const cursor = new Cursor(file, HEADER.length); !cursor.done; ) {
    const first = cursor.at;
    const id = cursor.unsigned();
    const content = cursor.sized();
    const name = id === SECTION.custom ? content.name() : "";
    sections.push({
      id,
      name,
      payload: content.rest(),
      start: content.at,
      whole: file.subarray(first, cursor.at),
    });
  }
  return sections;
}

export function isDebugSection({ name }: Section): boolean {
  return name.startsWith(".debug_");
}

export function withoutSections(file: Uint8Array, isUnwanted: (section: Section) => boolean): Uint8Array {
  const kept = readSections(file).filter((section) => !isUnwanted(section));
  return concatBytes([HEADER, ...kept.map(({ whole }) => whole)]);
}

/** One part of the `name` section, by index. Names are only a help, so a damaged section gives what it can. */
export function readNames(nameSection: Uint8Array | undefined, part: number): Map<number, string> {
  const names = new Map<number, string>();
  unlessRefused(() => {
    for (const cursor = new Cursor(nameSection ?? new Uint8Array()); !cursor.done; ) {
      const kind = cursor.unsigned();
      const entries = cursor.sized();
      if (kind !== part) continue;
      entries.list(() => names.set(entries.unsigned(), entries.name()));
    }
  });
  return names;
}
