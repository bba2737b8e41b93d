// The store outlives power-off. A write replaces it whole, so its bytes are never changed in place.
import { MAX_STORE_BYTES } from "../../rom/layout.js";
import type { Bus, Imports } from "./bus.js";

export interface StoreBackend {
  read(): Uint8Array;
  replace(bytes: Uint8Array): void;
}

export function storeImports(bus: Bus, backend: StoreBackend): Imports<"store_read" | "store_write"> {
  return {
    store_read(target, capacity) {
      const room = bus.memory.read("store_read", target >>> 0, capacity >>> 0);
      const stored = backend.read();
      const copied = stored.subarray(0, room.length);
      bus.charge("store_read", copied.length);
      bus.memory.write(target, copied);
      return stored.length;
    },
    store_write(source, length) {
      const bytes = bus.memory.read("store_write", source >>> 0, length >>> 0);
      const fits = bytes.length <= MAX_STORE_BYTES;
      bus.charge("store_write", fits ? bytes.length : 0);
      if (fits) backend.replace(bytes.slice());
      return Number(fits);
    },
  };
}
