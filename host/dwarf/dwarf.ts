// The DWARF in a wasm file. None of it is read until it is asked for.
import { InputError } from "../base/errors.js";
import { formatSize, MIB } from "../base/numbers.js";
import { isDebugSection, SECTION, type Section } from "../wasm/sections.js";
import { readUnits, type Unit } from "./entries.js";
import { DwarfSections, UnusableDwarf } from "./sections.js";

const MOST_BYTES = 32 * MIB;

export class Dwarf {
  /** An address of code counts from this offset in the file, where the code section's contents start. */
  readonly codeStart: number;
  private readonly payloads: Map<string, Uint8Array>;

  private constructor(sections: Section[]) {
    this.codeStart = sections.find(({ id }) => id === SECTION.code)?.start ?? 0;
    this.payloads = new Map(sections.filter(isDebugSection).map(({ name, payload }) => [name, payload]));
  }

  static in(sections: Section[]): Dwarf | null {
    return sections.some(({ name }) => name === ".debug_info") ? new Dwarf(sections) : null;
  }

  /** Gives what `use` makes of the units. A ROM needs no DWARF, so a `problem` with it is not thrown. */
  read<Result>(use: (units: Unit[]) => Result): { result?: Result; problem?: string } {
    const bytes = [...this.payloads.values()].reduce((sum, { length }) => sum + length, 0);
    if (bytes > MOST_BYTES) return { problem: `it is larger than ${formatSize(MOST_BYTES)}` };
    try {
      const units = readUnits(new DwarfSections(this.payloads));
      if (units.some(({ root }) => root.ownValue("gnuSplitFile"))) return { problem: "it is split" };
      return { result: use(units) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { problem: error instanceof UnusableDwarf ? error.message : "it is damaged" };
    }
  }
}
