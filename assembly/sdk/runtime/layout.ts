// A string is the address of a 16-bit length followed by that many bytes of UTF-8. Literals lie in flash,
// which a high bit of the address marks; text that is put together at run time lies in RAM.
// A generator has strings of another layout, which generator-strings.ts describes.
import { flash_read8 } from "../handset";
import { IN_FLASH, IS_GENERATOR } from "./constants";

export const LENGTH_BYTES = 2;

export function isInFlash(handle: usize): bool {
  return handle >= IN_FLASH;
}

export function flashAddressOf(handle: usize): i32 {
  return <i32>(handle - IN_FLASH);
}

/** A byte of `text`, unchecked. Indices -2 and -1 give the two bytes of its length. */
export function byteOf(text: string, index: i32): i32 {
  if (IS_GENERATOR) return text.charCodeAt(index);
  const handle = changetype<usize>(text);
  return handle >= IN_FLASH
    ? flash_read8(<i32>(handle + index + (<usize>LENGTH_BYTES - IN_FLASH)))
    : <i32>load<u8>(handle + index + LENGTH_BYTES);
}
