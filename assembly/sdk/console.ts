import { flash_read, log as hostLog, panic as hostPanic } from "./handset";
import { IS_GENERATOR } from "./runtime/constants";
import { byteOf, flashAddressOf, isInFlash, LENGTH_BYTES } from "./runtime/layout";
import { SCRATCH, SCRATCH_BYTES } from "./scratch";

/** Copies as much of `text` as fits into the scratch area, since the imports read only RAM. */
function stage(text: string): i32 {
  const length = min(text.length, SCRATCH_BYTES);
  const handle = changetype<usize>(text);
  if (IS_GENERATOR) for (let i = 0; i < length; i++) store<u8>(SCRATCH + i, byteOf(text, i));
  else if (isInFlash(handle)) flash_read(SCRATCH, flashAddressOf(handle) + LENGTH_BYTES, length);
  else memory.copy(SCRATCH, handle + LENGTH_BYTES, length);
  return length;
}

/** Prints a line of up to 160 bytes on the serial console. */
export function log(text: string): void {
  hostLog(SCRATCH, stage(text));
}

/** Stops the ROM with a message of up to 160 bytes. */
export function panic(message: string): void {
  hostPanic(SCRATCH, stage(message));
  unreachable();
}
