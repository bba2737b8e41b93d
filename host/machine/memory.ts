// The ROM's memory as devices see it: range-checked, and with a record of what has been written.
import { counted, formatCount } from "../base/numbers.js";
import type { Backstage } from "../rom/instrument/backstage.js";
import { LCD_BYTES, RAM_START } from "../rom/layout.js";
import { DeviceFault } from "./fault.js";

export class Memory {
  readonly bytes: Uint8Array;
  readonly lcd: Uint8Array;
  readonly ram: Uint8Array;
  /** Not 0 for each byte of RAM that was written. Empty unless the machine measures. */
  readonly touched: Uint8Array;
  private readonly shadow: Uint8Array | null;

  constructor(buffer: ArrayBuffer, { base, shadow }: Pick<Backstage, "base" | "shadow">, measure: boolean) {
    this.bytes = new Uint8Array(buffer, base);
    this.lcd = this.bytes.subarray(0, LCD_BYTES);
    this.ram = this.bytes.subarray(RAM_START);
    this.shadow = measure ? new Uint8Array(buffer, shadow, this.bytes.length) : null;
    this.touched = this.shadow?.subarray(RAM_START) ?? new Uint8Array();
  }

  clear(): void {
    this.bytes.fill(0);
    this.shadow?.fill(0);
  }

  /** A view of `length` bytes at `address`, or a fault in the name of `who`. */
  read(who: string, address: number, length: number): Uint8Array {
    checkRange(who, "the memory", this.bytes, address, length);
    return this.bytes.subarray(address, address + length);
  }

  /** The range must have been checked. */
  write(address: number, bytes: Uint8Array): void {
    this.bytes.set(bytes, address);
    this.shadow?.fill(0xff, address, address + bytes.length);
  }
}

/** `start` and `length` are unsigned. */
export function checkRange(
  who: string,
  what: string,
  space: Uint8Array,
  start: number,
  length: number,
): void {
  if (start + length <= space.length) return;
  const range = `${counted(length, "byte")} at 0x${start.toString(16)}`;
  throw new DeviceFault(
    "memory",
    `${who} reached outside ${what}: ${range}, of ${formatCount(space.length)}`,
  );
}
