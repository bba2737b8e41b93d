/* What the kernels in C share. */
#include <stdint.h>

#define EXPORT(name) __attribute__((export_name(#name)))

EXPORT(tick) void tick(void) {}

static inline uint32_t rotl(uint32_t value, int bits) { return value << bits | value >> (32 - bits); }
static inline uint64_t rotl64(uint64_t value, int bits) { return value << bits | value >> (64 - bits); }

/* Fills memory with the same pseudo-random bytes on every run. */
static inline void scatter(void *memory, int bytes) {
  uint32_t state = 0x2545f491;
  for (int i = 0; i < bytes; i++) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    ((uint8_t *)memory)[i] = state >> 8;
  }
}

/* These repeat a macro with successive numbers, to make long code. */
#define TIMES_4(step, n) step(n) step(n + 1) step(n + 2) step(n + 3)
#define TIMES_16(step, n) TIMES_4(step, n) TIMES_4(step, n + 4) TIMES_4(step, n + 8) TIMES_4(step, n + 12)
#define TIMES_64(step, n) TIMES_16(step, n) TIMES_16(step, n + 16) TIMES_16(step, n + 32) TIMES_16(step, n + 48)
#define TIMES_256(step, n) TIMES_64(step, n) TIMES_64(step, n + 64) TIMES_64(step, n + 128) TIMES_64(step, n + 192)
