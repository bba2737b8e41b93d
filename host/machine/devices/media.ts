// Flash and the card: read-only bytes outside the memory. Reading past their end is a fault.
import { checkRange } from "../memory.js";
import type { Bus, Imports } from "./bus.js";

export function flashImports(bus: Bus, flash: Uint8Array): Imports<"flash_read8" | "flash_read"> {
  return {
    flash_read8(address) {
      checkRange("flash_read8", "flash", flash, address >>> 0, 1);
      bus.charge("flash_read8");
      return flash[address];
    },
    flash_read: (target, address, length) =>
      copyIn(bus, "flash_read", flash, target >>> 0, address >>> 0, length >>> 0),
  };
}

export function cardImports(bus: Bus, card: () => Uint8Array): Imports<"card_size" | "card_read"> {
  return {
    card_size() {
      bus.charge("card_size");
      return card().length;
    },
    card_read: (target, offset, length) =>
      copyIn(bus, "card_read", card(), target >>> 0, offset >>> 0, length >>> 0),
  };
}

function copyIn(
  bus: Bus,
  name: "flash_read" | "card_read",
  medium: Uint8Array,
  target: number,
  start: number,
  length: number,
): void {
  checkRange(name, "the memory", bus.memory.bytes, target, length);
  checkRange(name, name === "card_read" ? "the card" : "flash", medium, start, length);
  bus.charge(name, length);
  bus.memory.write(target, medium.subarray(start, start + length));
}
