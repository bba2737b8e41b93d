// The reference's address space. The ROM's memory is at 0; the stack grows down from the flash.
#define IMAGE_START 0x400000 // also in image.ld
#define FLASH_START 0x800000
#define SPACE_END 0xc01000
