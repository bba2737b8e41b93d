import type { Rate } from "../../devices/device.js";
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
  /** The prices of `memory.copy` and `memory.fill`. */
  copy: Rate;
  fill: Rate;
  /** Whether `price` prices a call of `flash_read8` as a load, so that the import itself costs nothing. */
  flashIsMapped: boolean;
  /** The policy of the model's caches, and of those in the ARM run that it is compared with. */
  replacement: Replacement;
  /** A cache's costs depend on its state, so it is a probe. Unlike any other probe, it charges the meter. */
  dataCache?: Probe<ProbeReader & { counts(): CacheCounts }>;
  instructionCache?: Probe<ProbeReader & { misses: number; stallCycles: number }>;
}
