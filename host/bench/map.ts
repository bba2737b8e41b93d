// A ROM's bytes by name, with how much of each block of RAM a run touched.
import { RAM_START } from "../base/layout.js";
import { sum } from "../base/numbers.js";
import type { DebugInfo } from "../debug/debug-info.js";
import { type MemoryMap, memoryMap, type RamBlock } from "../debug/memory-map.js";
import type { Machine } from "../machine/machine.js";
import { usageProbe } from "../machine/probes/usage.js";
import type { Rom } from "../rom/rom.js";
import type { NamedBytes } from "../rom/symbols.js";

export interface TouchedBlock extends RamBlock {
  /** Bytes that were initialised or written. */
  touched: number;
}

export interface RunMap extends MemoryMap {
  ram: TouchedBlock[];
}

export interface RomItem extends NamedBytes {
  part: "code" | "data" | "flash" | "other";
}

export function mapOf(machine: Machine, debug: DebugInfo): RunMap {
  const probe = machine.probe(usageProbe);
  const touchedIn = ({ address, bytes }: RamBlock): number =>
    probe.touched
      .subarray(address - RAM_START, address - RAM_START + bytes)
      .reduce((count, written) => count + Number(written !== 0), 0);
  const map = memoryMap(debug);
  const mapped = sum(map.ram, "bytes");
  const beyond = probe.usage().ramHighWater - mapped;
  // In C and Rust, what follows the data and the stack is the allocator's.
  if (machine.rom.dwarf && mapped > 0 && beyond > 0) {
    map.ram.push({ name: "(heap)", place: null, address: RAM_START + mapped, bytes: beyond });
    map.ram.sort((a, b) => b.bytes - a.bytes);
  }
  return { ...map, ram: map.ram.map((block) => ({ ...block, touched: touchedIn(block) })) };
}

/** Everything in the ROM file, the largest first. */
export function romItems({ sizes }: Rom, { code, flash }: MemoryMap): RomItem[] {
  const items: RomItem[] = [
    ...code.map((item) => ({ ...item, part: "code" as const })),
    ...flash.map((item) => ({ ...item, part: "flash" as const })),
    { name: "(initial data)", bytes: sizes.data, part: "data" },
    { name: "(names and headers)", bytes: sizes.other, part: "other" },
  ];
  return items.filter(({ bytes }) => bytes > 0).sort((a, b) => b.bytes - a.bytes);
}
