import { type Rate, rateCycles } from "../../devices/device.js";
import type { Probe, ProbeReader } from "../instrument/probe.js";
import type { Module, RomFunction } from "../module.js";
import type { FunctionPrices } from "./price.js";
import type { Replacement } from "./replacement.js";

/** What a model's caches have counted since reset. */
export interface CacheCounts {
  /** Lines of data that were filled. */
  readMisses: number;
  /** Lines of code that were filled, if the model has an instruction cache. */
  instructionMisses?: number;
  /** All waits: for lines to be filled, and for the write buffer. */
  stallCycles: number;
}

/** A cost table. Every loop and every call must cost something, or the watchdog could not end them. */
export interface CostModel {
  name: string;
  price(fn: RomFunction, module: Module): FunctionPrices;
  /** The price of `memory.copy` and of `flash_read`. */
  copy: Rate;
  /**
   * More for a copy: `fixed` unless both addresses and the length are multiples of 4, and `perByte` unless the
   * addresses differ by such a multiple.
   */
  misalignedCopy?: Rate;
  /** The price of `memory.fill`. */
  fill: Rate;
  /** Whether `price` prices a call of `flash_read8` as a load, so that the import itself costs nothing. */
  flashIsMapped: boolean;
  /** The policy of the model's caches, and of those in the ARM run that it is compared with. */
  replacement: Replacement;
  /** A cache's costs depend on its state, so it is a probe. Unlike any other probe, it charges the meter. */
  dataCache?: Probe<ProbeReader & { counts(): CacheCounts }>;
  instructionCache?: Probe<ProbeReader & { misses: number; stallCycles: number }>;
}

/** The instrumented code works out the same for `memory.copy`. */
export function copyCycles(
  { copy, misalignedCopy }: CostModel,
  target: number,
  source: number,
  length: number,
): number {
  const { fixed = 0, perByte = 0 } = misalignedCopy ?? {};
  const rate = {
    fixed: copy.fixed + ((target | source | length) & 3 ? fixed : 0),
    perByte: copy.perByte + ((target ^ source) & 3 ? perByte : 0),
  };
  return rateCycles(rate, length);
}
