// An entry's arguments and results, in the place where its compiled wrapper has them.
import type { Value } from "../machine/processor.js";
import type { ValueType } from "../wasm/types.js";
import { VALUE_BYTES, VALUES_START } from "./layout.js";

export function writeValues(space: Uint8Array, values: readonly Value[]): void {
  const view = new DataView(space.buffer, space.byteOffset + VALUES_START);
  values.forEach((value, nth) => {
    view.setBigInt64(nth * VALUE_BYTES, BigInt(value), true);
  });
}

export function readValues(space: Uint8Array, types: readonly ValueType[]): Value[] {
  const view = new DataView(space.buffer, space.byteOffset + VALUES_START);
  return types.map((type, nth) =>
    type === "i32" ? view.getInt32(nth * VALUE_BYTES, true) : view.getBigInt64(nth * VALUE_BYTES, true),
  );
}
