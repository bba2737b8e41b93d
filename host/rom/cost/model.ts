import type { Rate } from "../../devices/device.js";
import type { Probe } from "../instrument/probe.js";
import type { Module, RomFunction } from "../module.js";
import type { DataCache } from "./arm920t-1/data-cache.js";
import type { FunctionPrices } from "./price.js";
import type { Replacement } from "./replacement.js";

/** A cost table. Every loop and every call must cost something, or the watchdog could not end them. */
export interface CostModel {
  name: string;
  price(fn: RomFunction, module: Module): FunctionPrices;
  /** The prices of `memory.copy` and `memory.fill`. */
  copy: Rate;
  fill: Rate;
  /** The policy of the model's caches, and of those in the ARM run that it is compared with. */
  replacement: Replacement;
  /** A cache's costs depend on its state, so it is a probe. Unlike any other probe, it charges the meter. */
  dataCache?: Probe<DataCache>;
}
