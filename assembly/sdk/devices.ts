import { card_read, flash_read8 } from "./handset";
import { SCRATCH } from "./scratch";

// Numbers in flash and on the card are little-endian; those of 8 and 16 bits are unsigned.

export function flashRead16(address: i32): i32 {
  return flash_read8(address) | (flash_read8(address + 1) << 8);
}

export function flashRead32(address: i32): i32 {
  return flashRead16(address) | (flashRead16(address + 2) << 16);
}

export function cardRead8(offset: i32): i32 {
  card_read(SCRATCH, offset, 1);
  return load<u8>(SCRATCH);
}

export function cardRead16(offset: i32): i32 {
  card_read(SCRATCH, offset, 2);
  return load<u16>(SCRATCH);
}

export function cardRead32(offset: i32): i32 {
  card_read(SCRATCH, offset, 4);
  return load<i32>(SCRATCH);
}
