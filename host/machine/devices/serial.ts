// The serial console: lines of UTF-8 out of the ROM.
import { DeviceFault } from "../fault.js";
import type { Bus, Imports } from "./bus.js";

const LONGEST_LINE_BYTES = 1024;

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function serialImports(bus: Bus, onLine: (text: string) => void): Imports<"log" | "panic"> {
  const receive = (name: "log" | "panic", pointer: number, length: number): Uint8Array => {
    const bytes = bus.memory.read(name, pointer >>> 0, length >>> 0);
    bus.charge(name, bytes.length);
    return bytes;
  };
  return {
    log: (pointer, length) => onLine(lineOf(receive("log", pointer, length))),
    panic(pointer, length) {
      throw new DeviceFault("panic", lineOf(receive("panic", pointer, length)));
    },
  };
}

function lineOf(bytes: Uint8Array): string {
  if (bytes.length <= LONGEST_LINE_BYTES) return utf8.decode(bytes);
  // The cut may fall inside a character.
  return `${utf8.decode(bytes.subarray(0, LONGEST_LINE_BYTES)).replace(/\ufffd$/, "")}...`;
}
