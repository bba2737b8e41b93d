import type { ImportName } from "../../rom/imports.js";
import type { Memory } from "../memory.js";

/** What a device is handed. It checks its ranges first, then charges, then acts. */
export interface Bus {
  memory: Memory;
  /** Charges the price of an import that moves `length` bytes. */
  charge(name: ImportName, length?: number): void;
}

/** A device's share of the imports. Arguments arrive signed; pointers and lengths need `>>> 0`. */
export type Imports<Name extends ImportName> = Record<Name, (...args: number[]) => unknown>;
