// What is most to blame for a broken budget, in a sentence each.
import { RAM_START } from "../base/layout.js";
import { counted, formatAddress, percent, sum } from "../base/numbers.js";
import type { DebugInfo } from "../debug/debug-info.js";
import { memoryMap } from "../debug/memory-map.js";
import { formatPlace } from "../debug/place.js";
import { type NamedBytes, PADDING } from "../rom/symbols.js";
import type { BudgetName } from "./budgets.js";
import { romItems } from "./map.js";
import { type RunPart, scopeOf } from "./replay.js";
import type { BenchRun } from "./run.js";

const NAMED = 3;

export function culpritsOf(run: BenchRun, budget: BudgetName): string[] {
  const finders = {
    frameCycles: () => hottestLines(run, run.judged.worstFrame ?? 0),
    callCycles: () => hottestLines(run, "call"),
    ram: largestBlocks,
    stack: () => [],
    rom: largestRomItems,
  };
  return finders[budget](run, run.plan.found.debug());
}

/** Only the meter counts by line, whoever judges. */
function hottestLines({ result, profileOf }: BenchRun, part: RunPart): string[] {
  const profile = profileOf(part);
  const { lines } = profile;
  const whole = `the ${scopeOf(profile)}${result.judge === "arm" ? ", by the meter" : ""}`;
  const total = sum(lines, "cycles");
  return lines.slice(0, NAMED).map(({ place, function: name, caller, cycles }) => {
    const under = caller ? `, under ${formatPlace(caller.place)} in ${caller.function},` : "";
    const where = `${place ? `${formatPlace(place)} in ` : ""}${name}${under}`;
    return `${where} takes ${counted(cycles, "cycle")}, ${percent(cycles, total)} of ${whole}.`;
  });
}

function largestBlocks({ result }: BenchRun, debug: DebugInfo): string[] {
  const { ramHighWater } = result.memory;
  const { ram } = memoryMap(debug);
  const items = ram
    .filter(({ name }) => name !== PADDING)
    .map(({ name, place, bytes }) => ({ name: place ? `${name} (${formatPlace(place)})` : name, bytes }));
  const beyond = ramHighWater - sum(ram, "bytes");
  if (beyond > 0) {
    const last = formatAddress(RAM_START + ramHighWater - 1);
    items.push({ name: `Unreserved RAM, written as far as ${last},`, bytes: beyond });
  }
  return largest(items);
}

function largestRomItems({ plan }: BenchRun, debug: DebugInfo): string[] {
  const labels = { code: "The code of ", flash: "In flash, ", data: "", other: "" };
  const items = romItems(plan.found.rom, memoryMap(debug));
  return largest(items.map(({ part, name, bytes }) => ({ name: labels[part] + name, bytes })));
}

function largest(items: NamedBytes[]): string[] {
  return items
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, NAMED)
    .map(({ name, bytes }) => `${name} takes ${counted(bytes, "byte")}.`);
}
