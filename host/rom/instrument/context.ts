import type { Assembler } from "../../wasm/assembler.js";
import type { CostModel } from "../cost/model.js";
import type { Rom } from "../rom.js";
import type { ProbeCode } from "./probe.js";
import type { TrapSites } from "./sites.js";

/** All that the writers of one instrumented module share. */
export interface Context {
  out: Assembler;
  rom: Rom;
  model: CostModel;
  probes: ProbeCode[];
  /** How many locals the probes have reserved in each function. */
  probeLocals: number;
  /** Where the ROM's address 0 lies in the wasm memory. */
  romBase: number;
  /** The ROM's function `i` is function `firstFunction + i` here. The host's functions come before. */
  firstFunction: number;
  sites: TrapSites;
}

/** The ROM's types keep their indexes, for its blocks. These variants of each follow them. */
export const typeIndex = {
  metered: ({ module }: Rom, type: number): number => module.types.length + type,
  resultsOnly: ({ module }: Rom, type: number): number => 2 * module.types.length + type,
  host: ({ module }: Rom, hostImport: number): number => 3 * module.types.length + hostImport,
};
