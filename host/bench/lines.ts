// Cycles by line and function, as the JSON and the .cpuprofile list them. People are shown `rankLines` instead.
import type { DebugInfo } from "../debug/debug-info.js";
import { formatPlace, type Place } from "../debug/place.js";
import { groupInstructions, type InstructionGroup } from "../debug/profile/ranking.js";
import type { InstructionCycles } from "../machine/probes/lines.js";

/** The cycles of one line in one function. A line that was inlined has a row for each function that holds it. */
export interface LineCost extends Omit<InstructionGroup, "offsets"> {
  /** Null for all of a function's code that has no known line. */
  place: Place | null;
  /** The function whose code holds the line, which is the one that the profile by calls names. */
  function: string;
  /** The function in which the line is written, if that was inlined into the other. */
  inlined: string | null;
  /** Where the function's code starts, as in a `CallNode`. */
  offset: number | null;
}

/** The hottest come first. They add up to the cycles profiled. */
export function lineCosts(instructions: InstructionCycles, debug: DebugInfo): LineCost[] {
  const startOf = (at: number): number | null => debug.functionAt(at)?.code[0].start ?? null;
  const groups = groupInstructions(instructions, (at) => `${startOf(at)} ${formatPlace(debug.placeAt(at))}`);
  return groups.map(({ offsets: [at], ...costs }) => {
    const names = debug.callsAt(at).map((call) => call.function);
    const inlined = names.length > 1 ? names[0] : null;
    return {
      place: debug.placeAt(at),
      function: names.at(-1) ?? "(import)",
      inlined,
      offset: startOf(at),
      ...costs,
    };
  });
}
