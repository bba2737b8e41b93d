// What a ROM may rely on: the screen, the memory map and the sizes of the devices. The build hands the SDK its
// constants from here too.
import { KIB, MIB } from "./numbers.js";

export const ABI = 1;

/** Virtual time passes in slots, 25 a second. */
export const SLOT_MS = 40;

export const LCD_WIDTH = 176;
export const LCD_HEIGHT = 208;
/** The LCD starts at address 0, two bytes a pixel; RAM follows it. */
export const LCD_BYTES = LCD_WIDTH * LCD_HEIGHT * 2;
export const RAM_START = LCD_BYTES;

/** Added to a string's address in flash, to tell it from one in RAM. */
export const IN_FLASH = 0x40000000;

export const PAGE_BYTES = 64 * KIB;
export const STANDARD_MEMORY_BYTES = 128 * KIB;
export const MAX_MEMORY_BYTES = 3 * MIB;

export const MAX_ROM_BYTES = 4 * MIB;
/** A ROM's file may be larger than the ROM, since DWARF is no part of that. */
export const MAX_ROM_FILE_BYTES = 128 * MIB;
export const MAX_CARD_BYTES = 1 * MIB;
export const MAX_STORE_BYTES = 8 * KIB;
