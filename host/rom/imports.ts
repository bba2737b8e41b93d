import { intSignature } from "./module.js";

export const IMPORT_MODULE = "handset";

/** All that a ROM may import. */
export const IMPORTS = {
  log: intSignature(2, 0),
  panic: intSignature(2, 0),
  millis: intSignature(0, 1),
  cycles: intSignature(0, 1),
  seed: intSignature(0, 1),
  key_states: intSignature(0, 1),
  tone: intSignature(3, 0),
  vibrate: intSignature(1, 0),
  flash_read8: intSignature(1, 1),
  flash_read: intSignature(3, 0),
  card_size: intSignature(0, 1),
  card_read: intSignature(3, 0),
  store_read: intSignature(2, 1),
  store_write: intSignature(2, 1),
};

export type ImportName = keyof typeof IMPORTS;

export const IMPORT_NAMES = Object.keys(IMPORTS) as ImportName[];

export function isImportName(name: string): name is ImportName {
  return Object.hasOwn(IMPORTS, name);
}
