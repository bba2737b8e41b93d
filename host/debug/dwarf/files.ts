// Numbers the source files that a ROM's DWARF speaks of.
import { getOrAdd } from "../../base/maps.js";
import { memoize } from "../../base/memoize.js";
import type { Entry, Unit } from "../../dwarf/entries.js";
import { lineTableOf } from "../../dwarf/line-table.js";
import type { SourcePath } from "../../dwarf/paths.js";
import type { FileLine } from "../../rom/symbols.js";
import type { SourceFile } from "../table.js";

/** Finds one of the author's files on this computer. */
export type FindFile = (path: SourcePath) => string;

export class Files {
  /** This holds only the files that have been asked for, since a unit lists every header. */
  readonly all: SourceFile[] = [];
  private readonly indices = new Map<string, number>();

  private readonly indexOf = memoize((path: SourcePath): number => {
    const { short: name, isLibrary } = path;
    const found = isLibrary ? undefined : this.findFile(path);
    return getOrAdd(this.indices, found ?? name, () => this.all.push({ name, isLibrary, path: found }) - 1);
  });

  constructor(private readonly findFile: FindFile) {}

  place(unit: Unit, file: number, line: number): FileLine | null {
    const path = lineTableOf(unit).files[file];
    return path && Number.isSafeInteger(line) && line > 0 ? [this.indexOf(path), line] : null;
  }

  declaration(entry: Entry): FileLine | null {
    const file = entry.value("file");
    return file ? this.place(file.unit, Number(file.raw), entry.number("line") ?? 0) : null;
  }
}

export function isInLibrary(entry: Entry): boolean {
  const file = entry.value("file");
  return file !== undefined && lineTableOf(file.unit).files[Number(file.raw)]?.isLibrary === true;
}
