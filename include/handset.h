/* The handset's interface, for C and C++. docs/reference/machine.md says what each call does, and
 * docs/reference/other-compilers.md how to compile and link. */
#ifndef HANDSET_H
#define HANDSET_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HANDSET_IMPORT(name) __attribute__((import_module("handset"), import_name(#name)))
/* Goes before the definitions of tick, boot and key, and of any function for `bench --call`. */
#define HANDSET_EXPORT(name) __attribute__((export_name(#name)))

/* The screen is RGB565, row by row, at address 0: compile with -fno-delete-null-pointer-checks. */
#define HANDSET_LCD ((uint16_t *)0)
#define HANDSET_LCD_WIDTH 176
#define HANDSET_LCD_HEIGHT 208
#define HANDSET_RGB(r, g, b) ((uint16_t)((r) >> 3 << 11 | (g) >> 2 << 5 | (b) >> 3))

/* The first argument of key(code, kind). A digit, '*' and '#' are their own characters. */
enum {
  HANDSET_KEY_UP = -1,
  HANDSET_KEY_DOWN = -2,
  HANDSET_KEY_LEFT = -3,
  HANDSET_KEY_RIGHT = -4,
  HANDSET_KEY_SELECT = -5,
  HANDSET_KEY_SOFT1 = -6,
  HANDSET_KEY_SOFT2 = -7,
  HANDSET_KEY_CLEAR = -8,
  HANDSET_KEY_SEND = -10,
  HANDSET_KEY_END = -11
};

/* Its second argument. */
enum { HANDSET_PRESSED = 1, HANDSET_REPEATED = 2, HANDSET_RELEASED = 3 };

/* The bits of handset_key_states(). */
enum {
  HANDSET_UP = 0x2,
  HANDSET_LEFT = 0x4,
  HANDSET_RIGHT = 0x20,
  HANDSET_DOWN = 0x40,
  HANDSET_FIRE = 0x100,
  HANDSET_GAME_A = 0x200,
  HANDSET_GAME_B = 0x400,
  HANDSET_GAME_C = 0x800,
  HANDSET_GAME_D = 0x1000
};

HANDSET_IMPORT(log) void handset_log(const char *text, uint32_t length);
HANDSET_IMPORT(panic) void handset_panic(const char *text, uint32_t length) __attribute__((noreturn));
HANDSET_IMPORT(millis) int32_t handset_millis(void);
HANDSET_IMPORT(cycles) int32_t handset_cycles(void);
HANDSET_IMPORT(seed) int32_t handset_seed(void);
HANDSET_IMPORT(key_states) int32_t handset_key_states(void);
HANDSET_IMPORT(tone) void handset_tone(int32_t note, int32_t ms, int32_t volume);
HANDSET_IMPORT(vibrate) void handset_vibrate(int32_t ms);
HANDSET_IMPORT(flash_read8) int32_t handset_flash_read8(uint32_t address);
HANDSET_IMPORT(flash_read) void handset_flash_read(void *to, uint32_t address, uint32_t length);
HANDSET_IMPORT(card_size) int32_t handset_card_size(void);
HANDSET_IMPORT(card_read) void handset_card_read(void *to, uint32_t offset, uint32_t length);
HANDSET_IMPORT(store_read) int32_t handset_store_read(void *to, uint32_t capacity);
HANDSET_IMPORT(store_write) int32_t handset_store_write(const void *from, uint32_t length);

#ifdef __cplusplus
}
#endif

#endif
