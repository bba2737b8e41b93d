// What a page shows of the cycles by line: the source's margin, and the hottest lines.
import { sum } from "../../../base/numbers.js";
import { printable } from "../../../base/printable.js";
import type { DebugInfo } from "../../../debug/debug-info.js";
import type { CallerCycles } from "../../../debug/profile/callers.js";
import { type HotLine, rankLines } from "../../../debug/profile/ranking.js";
import type { InstructionCycles } from "../../../machine/probes/lines.js";
import { HOTTEST_LINES, type LineRanking, type Margin } from "../../debug-replies.js";

/** All figures are those of a mean frame. */
export interface LineProfile {
  /** By the name of the file. */
  margins: Map<string, Margin>;
  ranking: LineRanking;
}

export function lineProfile(
  instructions: InstructionCycles,
  callers: CallerCycles,
  debug: DebugInfo,
  frames: number,
): LineProfile {
  const ranked = rankLines(instructions, debug, callers);
  const total = sum(ranked, "cycles") / frames;
  const lines = ranked.slice(0, HOTTEST_LINES).map((line) => ({
    place: line.place,
    function: printable(line.function),
    caller: line.caller?.place ?? null,
    cycles: line.cycles / frames,
  }));
  return {
    margins: marginsOf(ranked, total, frames),
    ranking: { total, lines, importCallers: importCallers(instructions, debug) },
  };
}

function marginsOf(ranked: HotLine[], total: number, frames: number): Map<string, Margin> {
  const margins = new Map<string, Margin>();
  for (const { place, cycles, waits, spills, instructionMisses } of ranked) {
    if (!place) continue;
    const margin = margins.get(place.file) ?? { file: place.file, total, lines: [] };
    margins.set(place.file, margin);
    margin.lines.push({
      line: place.line,
      cycles: cycles / frames,
      waits: waits / frames,
      spills: spills / frames,
      instructionMisses: instructionMisses / frames,
    });
  }
  return margins;
}

/** An import's cycles are counted at the instruction that calls it. */
function importCallers(instructions: InstructionCycles, debug: DebugInfo): LineRanking["importCallers"] {
  const { functions } = debug.rom.module;
  const callsTo = new Map<string, InstructionCycles>();
  for (const { code } of functions) {
    for (const { op, arg, start } of code) {
      const cost = op === "call" && functions[arg].imported && instructions.get(start);
      if (!cost) continue;
      const { name } = functions[arg];
      callsTo.set(name, (callsTo.get(name) ?? new Map()).set(start, cost));
    }
  }
  return Object.fromEntries(
    [...callsTo].map(([name, calls]) => [name, rankLines(calls, debug)[0]?.place ?? undefined]),
  );
}
