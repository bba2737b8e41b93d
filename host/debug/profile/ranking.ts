// The one ranking of source lines, which the verdict, the terminal, the report and the window all show.
import { addCosts, type Costs, noCosts } from "../../machine/probes/costs.js";
import type { InstructionCycles } from "../../machine/probes/lines.js";
import { type Call, type DebugInfo, ownCall } from "../debug-info.js";
import { formatPlace, type Place } from "../place.js";
import type { CallerCycles } from "./callers.js";

/** What some instructions have cost together. */
export interface InstructionGroup extends Costs {
  /** Where they lie in the ROM file. */
  offsets: number[];
  cycles: number;
}

export interface HotLine extends Omit<InstructionGroup, "offsets"> {
  /** Null for all of a function's code that has no known line. */
  place: Place | null;
  /** The function in which the line is written. */
  function: string;
  /** The functions that hold inlined copies of the line. */
  inlinedInto: string[];
  /** For a line of a library, the author's line under which it took the most cycles. */
  caller: Call | null;
}

/** Adds up each line's inlined copies, and puts the hottest line first. Without `callers`, no line has a caller. */
export function rankLines(
  instructions: InstructionCycles,
  debug: DebugInfo,
  callers: CallerCycles = [],
): HotLine[] {
  const callerOf = mainCallers(callers, debug);
  const keyOf = (offset: number): unknown => formatPlace(debug.placeAt(offset)) ?? debug.functionAt(offset);
  return groupInstructions(instructions, keyOf).map(({ offsets, ...costs }) => {
    const stacks = offsets.map((offset) => debug.callsAt(offset));
    const { place = null, function: name = "(import)" } = stacks[0][0] ?? {};
    const holders = stacks.flatMap((calls) => calls.slice(1).at(-1)?.function ?? []);
    const caller = callerOf.get(formatPlace(place)) ?? null;
    return { place, function: name, inlinedInto: [...new Set(holders)], caller, ...costs };
  });
}

/** Adds up the instructions that have the same key, and puts the hottest group first. */
export function groupInstructions(
  instructions: InstructionCycles,
  keyOf: (offset: number) => unknown,
): InstructionGroup[] {
  const groups = new Map<unknown, InstructionGroup>();
  for (const [offset, spent] of instructions) {
    const key = keyOf(offset);
    const group = groups.get(key) ?? { offsets: [], cycles: 0, ...noCosts() };
    group.offsets.push(offset);
    group.cycles += spent.cycles;
    addCosts(group, spent);
    groups.set(key, group);
  }
  return [...groups.values()].filter(({ cycles }) => cycles !== 0).sort((a, b) => b.cycles - a.cycles);
}

/** For each line of a library, as text, the author's line under which it took the most cycles. */
function mainCallers(callers: CallerCycles, debug: DebugInfo): Map<string | null, Call> {
  const pairs = new Map<string, { line: string | null; caller: Call; cycles: number }>();
  for (const { offset, site, cycles } of callers) {
    const [line, caller] = [formatPlace(debug.placeAt(offset)), ownCall(debug.callsAt(site))];
    const key = `${line} ${formatPlace(caller.place)}`;
    pairs.set(key, { line, caller, cycles: cycles + (pairs.get(key)?.cycles ?? 0) });
  }
  // A later entry replaces an earlier one, so each line keeps its costliest.
  return new Map(
    [...pairs.values()].sort((a, b) => a.cycles - b.cycles).map(({ line, caller }) => [line, caller]),
  );
}
