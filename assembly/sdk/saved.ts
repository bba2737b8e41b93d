import { store_read, store_write } from "./handset";
import { SCRATCH } from "./scratch";

/** The base of a record that is kept in the store. Extend it with number fields. */
@unmanaged
export class Saved {
  version: i32;
}

/**
 * Fills `record` from the store if that holds a record of this `version`, and otherwise leaves it alone.
 * Fields that were added at the end since the record was written keep their values.
 */
export function loadSaved<T extends Saved>(record: T, version: i32): bool {
  if (store_read(SCRATCH, 4) < 4 || load<i32>(SCRATCH) !== version) return false;
  store_read(changetype<usize>(record), <i32>offsetof<T>());
  return true;
}

/** Replaces the store with `record`. False if it is larger than the store. */
export function writeSaved<T extends Saved>(record: T, version: i32): bool {
  record.version = version;
  return store_write(changetype<usize>(record), <i32>offsetof<T>());
}
