// Reads a table of `.debug_line`. It is a program for a small machine, whose steps move an address, a file and a line,
// and now and then give out a row.
import { memoize } from "../base/memoize.js";
import type { Cursor } from "../wasm/cursor.js";
import { WORD_BYTES } from "./codes.js";
import { textOf, type Unit } from "./entries.js";
import { formOf } from "./forms.js";
import { isAbsolute, type SourcePath, sourcePath } from "./paths.js";
import type { AddressRange } from "./ranges.js";
import { type DwarfSections, readHeader, UnusableDwarf } from "./sections.js";

export interface LineRow extends AddressRange {
  file: number;
  /** Lines count from 1. Code that belongs to no one line has 0. */
  line: number;
  /** Whether the function's frame has just been made. */
  endsPrologue: boolean;
}

interface LineTable<File = string> {
  /** A file's number is its index here. A path that is not absolute starts from the folder in which the compiler ran. */
  files: (File | undefined)[];
  /** Each is a stretch of code with no gaps, such as a function. Rows that cover no code are left out. */
  sequences: LineRow[][];
}

interface Steps {
  addressStep: number;
  lineBase: number;
  lineRange: number;
  /** How many operands each standard opcode has. The opcodes after these move both the address and the line. */
  operandCounts: number[];
}

const OPCODE = {
  extended: 0,
  copy: 1,
  advancePc: 2,
  advanceLine: 3,
  setFile: 4,
  constAddPc: 8,
  fixedAdvancePc: 9,
  setPrologueEnd: 10,
};
const EXTENDED = { endSequence: 1, setAddress: 2 };
/** An older assembler writes this version, whatever the compiler asks for. */
const OLDEST_VERSION = 2;
const LAST_OPCODE = 255;
const CONTENT = { path: 1, directory: 2 };

export const lineTableOf = memoize((unit: Unit): LineTable<SourcePath> => {
  const offset = unit.root.number("lineTable");
  if (offset === undefined) return { files: [], sequences: [] };
  const { files, sequences } = readLineTable(unit.sections, offset);
  return { files: files.map((path) => (path ? sourcePath(unit, path) : undefined)), sequences };
});

export function readLineTable(sections: DwarfSections, offset: number): LineTable {
  const { version, body } = readHeader(sections.at("line", offset), OLDEST_VERSION);
  // This passes over the sizes of an address and of a segment.
  if (version === 5) body.at += 2;
  const header = body.sized(body.fixed(WORD_BYTES));
  const addressStep = header.byte();
  // Instructions in a bundle, and whether a row starts a statement, are of no use here.
  header.at += version >= 4 ? 2 : 1;
  const [lineBase, lineRange] = [(header.byte() << 24) >> 24, header.byte()];
  if (lineRange === 0) throw new UnusableDwarf("it is damaged");
  const operandCounts = [0, ...header.sized(Math.max(0, header.byte() - 1)).rest()];
  const files = version === 5 ? readFiles(sections, header) : readOldFiles(header);
  sections.count(files.length + body.rest().length);
  return { files, sequences: run(body, { addressStep, lineBase, lineRange, operandCounts }) };
}

/** Directory 0 is the one in which the compiler ran. */
function pathIn(directories: string[], directory: number, name: string): string {
  return directory === 0 || isAbsolute(name) ? name : `${directories[directory]}/${name}`;
}

/** In DWARF 5, each list starts by saying what its items hold. */
function readFiles(sections: DwarfSections, header: Cursor): string[] {
  const readItems = (): { path: string; directory: number }[] => {
    const format = Array.from({ length: header.byte() }, () => [header.unsigned(), header.unsigned()]);
    return header.list(() => {
      sections.count(1 + format.length);
      const item = { path: "", directory: 0 };
      for (const [content, code] of format) {
        const { meaning, read } = formOf(code);
        const raw = read(header);
        if (content === CONTENT.path) item.path = textOf(sections, { meaning, raw }) ?? "";
        if (content === CONTENT.directory) item.directory = Number(raw);
      }
      return item;
    });
  };
  const directories = readItems().map(({ path }) => path);
  return readItems().map(({ path, directory }) => pathIn(directories, directory, path));
}

/** Before DWARF 5, both lists count from 1 and end with an empty name. */
function readOldFiles(header: Cursor): LineTable["files"] {
  const directories = [""];
  for (let path = header.terminatedText(); path; path = header.terminatedText()) directories.push(path);
  const files: LineTable["files"] = [undefined];
  for (let name = header.terminatedText(); name; name = header.terminatedText()) {
    const [directory] = [header.unsigned(), header.unsigned(), header.unsigned()];
    files.push(pathIn(directories, directory, name));
  }
  return files;
}

function run(program: Cursor, { addressStep, lineBase, lineRange, operandCounts }: Steps): LineRow[][] {
  const sequences: LineRow[][] = [];
  const opcodeBase = operandCounts.length;
  let rows: LineRow[] = [];
  let [address, file, line, endsPrologue] = [0, 1, 1, false];
  const addRow = (): void => {
    const last = rows.at(-1);
    if (last) last.end = address;
    if (last && last.start >= address) endsPrologue ||= last.endsPrologue;
    rows.push({ start: address, end: address, file, line, endsPrologue });
    endsPrologue = false;
  };
  const advanceFor = (opcode: number): void => {
    address += addressStep * Math.floor((opcode - opcodeBase) / lineRange);
  };

  while (!program.done) {
    const opcode = program.byte();
    if (opcode >= opcodeBase) {
      advanceFor(opcode);
      line += lineBase + ((opcode - opcodeBase) % lineRange);
      addRow();
    } else if (opcode === OPCODE.extended) {
      const step = program.sized();
      const kind = step.byte();
      if (kind === EXTENDED.setAddress) address = step.fixed(WORD_BYTES);
      if (kind !== EXTENDED.endSequence) continue;
      addRow();
      sequences.push(rows.filter(({ start, end }) => start < end));
      [address, file, line, rows] = [0, 1, 1, []];
    } else if (opcode === OPCODE.copy) addRow();
    else if (opcode === OPCODE.advancePc) address += addressStep * program.unsigned();
    else if (opcode === OPCODE.advanceLine) line += program.signed();
    else if (opcode === OPCODE.setFile) file = program.unsigned();
    else if (opcode === OPCODE.constAddPc) advanceFor(LAST_OPCODE);
    else if (opcode === OPCODE.fixedAdvancePc) address += program.fixed(2);
    else if (opcode === OPCODE.setPrologueEnd) endsPrologue = true;
    else for (let left = operandCounts[opcode]; left > 0; left--) program.unsigned();
  }
  return sequences;
}
