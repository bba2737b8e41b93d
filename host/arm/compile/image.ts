// A ROM compiled to ARM code, and the address space in which it runs.
import { PAGE_BYTES } from "../../base/layout.js";
import { readLineTable } from "../../dwarf/line-table.js";
import { DwarfSections } from "../../dwarf/sections.js";
import type { Rom } from "../../rom/rom.js";
import type { CoreSetup } from "../core/core.js";
import { FLASH_START } from "../layout.js";
import { readSections } from "./elf.js";
import { compileOnce, FOR_OVERLAPS } from "./gcc.js";
import { translateRom } from "./program.js";

/** The space is as it is at reset: it holds the ROM's data, its flash, its code and its globals. */
export interface ArmImage extends Omit<CoreSetup, "onUnaligned"> {
  /** The address to call, by the index of an exported function or the start function. */
  entries: Map<number, number>;
}

/** `onCompile` is called if the code is not in the cache, since compiling a game takes seconds. */
export function loadImage(rom: Rom, onCompile?: () => void, mayOverlap = false): ArmImage {
  const { source, lineOwners, entries } = translateRom(rom);
  const sections = readSections(compileOnce(source, onCompile, mayOverlap ? FOR_OVERLAPS : []));
  const [text, data, lines] = [".text", ".data", ".debug_line"].map((name) => sections.get(name));
  if (!text || !lines) throw new Error("the compiler wrote no code, or no table of lines");

  const loaded = data ? [text, data] : [text];
  const end = Math.max(...loaded.map(({ address, size }) => address + size));
  const space = new Uint8Array(Math.ceil(end / PAGE_BYTES) * PAGE_BYTES);
  for (const { offset, bytes } of rom.module.data) space.set(bytes, offset);
  space.set(rom.flash, FLASH_START);
  for (const { address, bytes } of loaded) space.set(bytes, address);

  const owners = Array<number | null>(text.size / 4).fill(null);
  const wordOf = (address: number): number => (address - text.address) / 4;
  // The first table is that of the ROM's code. Those after it are libgcc's.
  const { sequences } = readLineTable(new DwarfSections(new Map([[".debug_line", lines.bytes]])), 0);
  for (const { start, end, line } of sequences.flat()) {
    // The lines of code that the linker dropped are left at address 0.
    if (start >= text.address) owners.fill(lineOwners[line - 1] ?? null, wordOf(start), wordOf(end));
  }
  return {
    space,
    code: { start: text.address, end: text.address + text.size },
    functions: { count: rom.module.functions.length, functionAt: (address) => owners[wordOf(address)] },
    entries: new Map(entries.map((index, nth) => [index, text.bytes.readUInt32LE(4 * nth)])),
  };
}
