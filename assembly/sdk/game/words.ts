import { flashRead32 } from "../devices";

/** A field of one of a map's records, which lie in flash as rows of 32-bit words. */
export function wordOf<T>(record: T, index: i32): i32 {
  return flashRead32(changetype<i32>(record) + index * 4);
}
