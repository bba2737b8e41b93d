// Where a ROM's bytes go, by name, as a linker's map tells it. A name in brackets is none of the program's.
import { RAM_START } from "../base/layout.js";
import type { Rom } from "../rom/rom.js";
import { type NamedBytes, PADDING } from "../rom/symbols.js";
import type { DebugInfo } from "./debug-info.js";
import type { Place } from "./place.js";

export interface RamBlock extends NamedBytes {
  /** Null for padding and whatever else no line asked for. */
  place: Place | null;
  address: number;
}

/** Each list has its largest row first. */
export interface MemoryMap {
  /** Adds up to `ramReserved`, or else reaches as far as anything known. Each gap is a row of padding. */
  ram: RamBlock[];
  /** Adds up to the size of flash. */
  flash: NamedBytes[];
  /** Adds up to the size of the code section. */
  code: NamedBytes[];
}

const UNNAMED = "(no debug information)";

export function memoryMap(debug: DebugInfo): MemoryMap {
  const { rom, table } = debug;
  const last = table.blocks?.at(-1);
  const reserved = rom.ramReserved ?? (last ? last.address + last.bytes - RAM_START : 0);
  const ram = table.blocks?.map((block) => ({ ...block, place: debug.placeOf(block.place) }));
  const unnamed = { name: UNNAMED, place: null, address: RAM_START, bytes: reserved };
  return {
    ram: largestFirst(ifTotalIs(reserved, ram && withPadding(ram, reserved)) ?? [unnamed]),
    flash: largestFirst(
      ifTotalIs(rom.sizes.flash, table.flash) ?? [{ name: UNNAMED, bytes: rom.sizes.flash }],
    ),
    code: largestFirst(codeByFunction(rom)),
  };
}

function withPadding(blocks: RamBlock[], reserved: number): RamBlock[] {
  const rows: RamBlock[] = [];
  let end = RAM_START;
  const padTo = (address: number): void => {
    if (address > end) rows.push({ name: PADDING, place: null, address: end, bytes: address - end });
  };
  for (const block of blocks) {
    padTo(block.address);
    rows.push(block);
    end = block.address + block.bytes;
  }
  padTo(RAM_START + reserved);
  return rows;
}

function codeByFunction({ sizes, module }: Rom): NamedBytes[] {
  const rows = module.functions.map(({ name, bytes }) => ({ name, bytes }));
  const rest = rows.reduce((left, { bytes }) => left - bytes, sizes.code);
  return [{ name: "(count of functions)", bytes: rest }, ...rows];
}

/** Rows that do not add up come from a damaged map, and are not shown. */
function ifTotalIs<Row extends NamedBytes>(total: number, rows: Row[] | undefined): Row[] | null {
  return rows?.reduce((sum, { bytes }) => sum + bytes, 0) === total ? rows : null;
}

function largestFirst<Row extends NamedBytes>(rows: Row[]): Row[] {
  return rows.filter(({ bytes }) => bytes > 0).sort((a, b) => b.bytes - a.bytes);
}
