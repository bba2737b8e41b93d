// A string is the address of a 16-bit length followed by that many bytes of UTF-8. Literals lie in flash,
// which a high bit of the address marks; text that is put together at run time lies in RAM.

const IN_FLASH: usize = 0x40000000;

export const LENGTH_BYTES = 2;

export function isInFlash(handle: usize): bool {
  return handle >= IN_FLASH;
}

export function flashAddressOf(handle: usize): i32 {
  return <i32>(handle - IN_FLASH);
}
