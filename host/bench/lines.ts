// Cycles by source line, from cycles by instruction.
import type { DebugInfo } from "../debug/debug-info.js";
import { formatPlace, type Place } from "../debug/place.js";
import type { InstructionCycles } from "../machine/probes/lines.js";

/** The cycles of one line in one function. A line that was inlined has a row for each function that holds it. */
export interface LineCost {
  /** Null for all of a function's code that has no known line. */
  place: Place | null;
  /** The function whose code holds the line, which is the one that the profile by calls names. */
  function: string;
  /** The function in which the line is written, if that was inlined into the other. */
  inlined: string | null;
  /** Where the function's code starts, as in a `CallNode`. */
  offset: number | null;
  cycles: number;
  /** Those of them that were spent waiting for memory. */
  waits: number;
}

/** The hottest first. They add up to the cycles profiled. */
export function lineCosts(instructions: InstructionCycles, debug: DebugInfo): LineCost[] {
  const rows = new Map<string, LineCost>();
  for (const [at, { cycles, waits }] of instructions) {
    const [fn, place] = [debug.functionAt(at), debug.placeAt(at)];
    const offset = fn?.code[0].start ?? null;
    const key = `${offset} ${formatPlace(place)}`;
    const row = rows.get(key) ?? { place, ...namesAt(at, debug), offset, cycles: 0, waits: 0 };
    row.cycles += cycles;
    row.waits += waits;
    rows.set(key, row);
  }
  return [...rows.values()].filter(({ cycles }) => cycles !== 0).sort((a, b) => b.cycles - a.cycles);
}

function namesAt(offset: number, debug: DebugInfo): Pick<LineCost, "function" | "inlined"> {
  const names = debug.callsAt(offset).map((call) => call.function);
  return { function: names.at(-1) ?? "(import)", inlined: names.length > 1 ? names[0] : null };
}
