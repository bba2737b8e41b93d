// What is most to blame for a broken budget, in a sentence each.
import { RAM_START } from "../base/layout.js";
import { counted, percent } from "../base/numbers.js";
import type { DebugInfo } from "../debug/debug-info.js";
import { memoryMap } from "../debug/memory-map.js";
import { formatPlace } from "../debug/place.js";
import type { CallNode } from "../machine/probes/call-tree.js";
import { type NamedBytes, PADDING } from "../rom/symbols.js";
import type { BudgetName } from "./budgets.js";
import { lineCosts } from "./lines.js";
import { formatAddress, romItems } from "./map.js";
import type { BenchRun } from "./run.js";

const NAMED = 3;

export function culpritsOf(run: BenchRun, budget: BudgetName): string[] {
  const finders = { frameCycles: hottestLines, ram: largestBlocks, rom: largestRomItems, stack: () => [] };
  return finders[budget](run, run.plan.found.debug());
}

function hottestLines({ result, profileOf }: BenchRun, debug: DebugInfo): string[] {
  if (result.worstFrame === null) return [];
  const { calls, instructions } = profileOf(result.worstFrame);
  if (!calls || !instructions) return [];
  return lineCosts(instructions, debug)
    .slice(0, NAMED)
    .map(({ place, function: name, inlined, offset, cycles }) => {
      const caller = mainCallerOf(calls, offset, debug);
      const where = `${place ? `${formatPlace(place)} in ` : ""}${inlined ?? name}${caller ? `, under ${caller},` : ""}`;
      return `${where} takes ${counted(cycles, "cycle")}, ${percent(cycles, result.cycles.frameMax)} of the frame.`;
    });
}

/**
 * Nobody can mend a line of the SDK, so this finds the program's own function under which the SDK's function at
 * `offset` spent the most. Null if the function at `offset` is the program's own.
 */
function mainCallerOf(root: CallNode, offset: number | null, debug: DebugInfo): string | null {
  const spent = new Map<string, number>();
  const visit = (node: CallNode, caller: string | null): void => {
    const isOwn = node.offset !== null && debug.callsAt(node.offset).at(-1)?.isOwn;
    if (node.offset === offset && !isOwn && caller) spent.set(caller, (spent.get(caller) ?? 0) + node.self);
    for (const child of node.children) visit(child, isOwn ? node.name : caller);
  };
  visit(root, null);
  return [...spent].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}

function largestBlocks({ result }: BenchRun, debug: DebugInfo): string[] {
  const { ramReserved, ramHighWater } = result.memory;
  const items = memoryMap(debug)
    .ram.filter(({ name }) => name !== PADDING)
    .map(({ name, place, bytes }) => ({ name: place ? `${name} (${formatPlace(place)})` : name, bytes }));
  const beyond = ramHighWater - (ramReserved ?? 0);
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
