// A refusal names the function that uses floats or a system call. That is often deep inside a library, so with DWARF
// the message starts with the author's lines that lead to it.
import { printable } from "../base/printable.js";
import { TAG } from "../dwarf/codes.js";
import type { Dwarf } from "../dwarf/dwarf.js";
import type { Entry, Unit } from "../dwarf/entries.js";
import { lineTableOf } from "../dwarf/line-table.js";
import { type AddressRange, rangesOf } from "../dwarf/ranges.js";
import type { Module } from "./module.js";

/** A function that the handset cannot run. */
export interface Refusal {
  function: number;
  /** Where the instruction at fault lies in the file. Null for an import. */
  offset: number | null;
  message: string;
}

type OwnLine = AddressRange & { place: string };

const LINES_SHOWN = 5;
const READ_CALL = "wasi_snapshot_preview1.fd_read";

export function describeRefusals(refusals: Refusal[], module: Module, dwarf: Dwarf | null): string {
  const lines = dwarf?.read((units) => units.flatMap(ownLines)).result ?? [];
  const lineAt = (offset: number | null): string | undefined => {
    const address = (offset ?? 0) - (dwarf?.codeStart ?? 0);
    return lines.findLast(({ start, end }) => start > 0 && start <= address && address < end)?.place;
  };
  const blamed = lines.length > 0 ? blame(refusals, module, lineAt) : [];
  return blamed.slice(0, LINES_SHOWN).join("\n") || refusals[0].message;
}

/** Follows direct calls backwards from each refusal, until they reach the author's code. */
function blame(
  refusals: Refusal[],
  { functions }: Module,
  lineAt: (offset: number | null) => string | undefined,
): string[] {
  const calls = functions.map((): { caller: number; offset: number }[] => []);
  functions.forEach(({ code }, caller) => {
    for (const { op, arg, start } of code) if (op === "call") calls[arg]?.push({ caller, offset: start });
  });
  const byLine = new Map<string, string>();
  const libraryNeeds = new Map<number, string>();
  const note = (index: number, offset: number | null, message: string, callee = ""): void => {
    const line = lineAt(offset);
    if (line && !byLine.has(line)) byLine.set(line, `${line}${callee && ` calls ${callee}`}: ${message}`);
    if (!line && !libraryNeeds.has(index)) libraryNeeds.set(index, message);
  };
  // The C library reads a stream through a pointer, but every function that does so calls `__toread` first.
  const reader = functions.findIndex(({ name }) => name === "__toread");
  for (const { function: index, offset, message } of refusals) {
    note(index, offset, message);
    if (reader >= 0 && functions[index].name === READ_CALL) libraryNeeds.set(reader, message);
  }
  for (const [index, message] of libraryNeeds) {
    for (const { caller, offset } of calls[index]) note(caller, offset, message, functions[index].name);
  }
  return [...byLine.values()];
}

/** A later range is more exact than an earlier one. Inlined library code is covered by the line that calls it. */
function ownLines(unit: Unit): OwnLine[] {
  const { files, sequences } = lineTableOf(unit);
  const lines: OwnLine[] = [];
  const add = ({ start, end }: AddressRange, number = -1, line = 0): void => {
    const file = files[number];
    if (file && !file.isLibrary && line > 0)
      lines.push({ start, end, place: printable(`${file.relative}:${line}`) });
  };
  const addCalls = (entry: Entry): void => {
    if (entry.tag === TAG.inlinedCall) {
      for (const range of rangesOf(entry)) add(range, entry.number("callFile"), entry.number("callLine"));
    }
    entry.children.forEach(addCalls);
  };
  addCalls(unit.root);
  for (const row of sequences.flat()) add(row, row.file, row.line);
  return lines;
}
