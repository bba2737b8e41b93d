import { InputError } from "../base/errors.js";
import { MAX_CARD_BYTES, MAX_MEMORY_BYTES, MAX_STORE_BYTES, STANDARD_MEMORY_BYTES } from "../base/layout.js";
import { formatCount, formatSize, KIB } from "../base/numbers.js";
import type { DeviceOptions } from "../devices/device.js";
import { costModelNamed } from "../rom/cost/index.js";

/** A run depends only on these options, its ROM and its key events. */
export interface MachineOptions extends DeviceOptions {
  /** In MHz. */
  clock: number;
  /** The most memory that a ROM may declare, in bytes. */
  memory: number;
  /** In bytes. */
  stack: number;
  /** The longest that one entry into the ROM may take, in virtual seconds. */
  watchdog: number;
  /** The default is the model that the ROM names. */
  costModel?: string;
}

const DEFAULT_OPTIONS: Readonly<MachineOptions> = {
  clock: 104,
  memory: STANDARD_MEMORY_BYTES,
  stack: 8 * KIB,
  watchdog: 5,
  seed: 0,
  card: new Uint8Array(),
  store: new Uint8Array(),
};

/** The fastest clock times the longest watchdog must fit in the meter, which has 43 bits and a sign for cycles. */
export const OPTION_RANGES = {
  clock: { min: 0.001, max: 2000, whole: false, unit: " MHz" },
  memory: { min: STANDARD_MEMORY_BYTES, max: MAX_MEMORY_BYTES, whole: true, unit: " bytes" },
  stack: { min: 8, max: 64 * KIB, whole: true, unit: " bytes" },
  watchdog: { min: 0.000001, max: 3600, whole: false, unit: " seconds" },
  seed: { min: -(2 ** 31), max: 2 ** 31 - 1, whole: true, unit: "" },
};

export type NumericOption = keyof typeof OPTION_RANGES;

export const NUMERIC_OPTIONS = Object.keys(OPTION_RANGES) as NumericOption[];

export function checkOption(name: NumericOption, value: number): number {
  const { min, max, whole, unit } = OPTION_RANGES[name];
  if ((whole ? Number.isInteger(value) : Number.isFinite(value)) && value >= min && value <= max)
    return value;
  const range = whole
    ? `a whole number from ${formatCount(min)}`
    : `from ${min.toFixed(6).replace(/0+$/, "")}`;
  throw new InputError(`${name} must be ${range} to ${formatCount(max)}${unit}, not ${String(value)}`);
}

export function checkCard(card: Uint8Array): Uint8Array {
  return checkBytes("the card", card, MAX_CARD_BYTES);
}

/** Fills in the defaults, and refuses what is out of range. */
export function completeOptions(given: Partial<MachineOptions>): MachineOptions {
  const options = { ...DEFAULT_OPTIONS };
  for (const name of NUMERIC_OPTIONS) options[name] = checkOption(name, given[name] ?? options[name]);
  if (given.costModel !== undefined) options.costModel = costModelNamed(String(given.costModel)).name;
  if (given.card) options.card = checkCard(given.card);
  if (given.store) options.store = checkBytes("the store", given.store, MAX_STORE_BYTES);
  return options;
}

function checkBytes(what: string, bytes: Uint8Array, limit: number): Uint8Array {
  if (bytes.length <= limit) return bytes;
  throw new InputError(`${what} holds at most ${formatSize(limit)}, not ${formatSize(bytes.length)}`);
}
