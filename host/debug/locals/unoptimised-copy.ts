// The copy of a ROM's code that the toolchain keeps from before the optimiser ran. It does just what the ROM does, but
// every local of the source still has a wasm local of its own, which holds its value for as long as it is in scope.
import { fromBase64 } from "../../base/bytes.js";
import { unlessRefused } from "../../base/errors.js";
import { memoize } from "../../base/memoize.js";
import type { Module } from "../../rom/module.js";
import { loadRom } from "../../rom/rom.js";
import type { Instruction } from "../../wasm/code.js";
import { DebugInfo } from "../debug-info.js";
import { formatPlace, type Place } from "../place.js";
import { lineStartsOf } from "../replay/line-starts.js";
import { readLineRanges } from "../source-map.js";
import type { DebugTable, Local } from "../table.js";
import type { Variables } from "../variables/variables.js";
import { pureFunctions } from "./pure-calls.js";
import type { Code } from "./source-stack.js";

export interface UnoptimisedCopy extends Code {
  /** For each of its globals, the index of the same global in the ROM, or null if the optimiser removed it. */
  romGlobals: (number | null)[];
}

/** Null if the debug information has no copy, or a damaged one. */
export const unoptimisedCopyOf = memoize(({ rom, table }: DebugInfo): UnoptimisedCopy | null => {
  const { unoptimised: stored, files } = table;
  const copy = stored && unlessRefused(() => loadRom(fromBase64(stored.wasm) ?? new Uint8Array()));
  if (!stored || !copy) return null;
  const locals = stored.locals.map(({ storage, scope: bounds, ...local }): Local => {
    const scope = bounds.map(([start, end]) => ({ start, end }));
    return { ...local, scope, locations: storage ? scope.map((range) => ({ ...range, storage })) : [] };
  });
  const lines = readLineRanges(stored.mappings);
  // The toolchain inlines either every direct call of a function or none.
  const stillCalled = new Set<number | null>(directCalls(rom.module).map(({ arg }) => arg));
  const inlined = directCalls(copy.module).filter(({ arg }) => !stillCalled.has(stored.romFunctions[arg]));
  const inlinedOffsets = new Set(inlined.map(({ start }) => start));
  return {
    debug: new DebugInfo(
      { ...copy, flash: rom.flash },
      { files, lines, inlinedCalls: stored.inlinedCalls, locals },
    ),
    romFunction: (index) => stored.romFunctions[index],
    isInlinedInRom: (offset) => inlinedOffsets.has(offset),
    pureFunctions: pureFunctions(rom.module, copy.module, stored.romFunctions),
    romGlobals: stored.romGlobals,
  };
});

/** The locals of all functions, whichever code they are described for. */
export function allLocals(table: DebugTable): Pick<Local, "name" | "place">[] {
  return (table.unoptimised ?? table).locals ?? [];
}

export function hasLocals({ table }: DebugInfo): boolean {
  return allLocals(table).length > 0;
}

const scopesByLine = memoize((_: DebugInfo) => new Map<string | null, Variables[]>());

/** The variables that a line can name, for each place in the code where it begins. */
export function scopesOfLine(debug: DebugInfo, place: Place): Variables[] {
  const known = scopesByLine(debug);
  const described = unoptimisedCopyOf(debug)?.debug ?? debug;
  const scopes =
    known.get(formatPlace(place)) ??
    lineStartsOf(described)
      .startsOf(place)
      .map(({ offset, inlined }) => described.scopesAt(offset, debug.variables).reverse()[inlined]);
  known.set(formatPlace(place), scopes);
  return scopes;
}

function directCalls({ functions }: Module): Instruction[] {
  return functions.flatMap(({ code }) => code.filter(({ op }) => op === "call"));
}
