/* One loop with three times the code that the instruction cache holds. */
#include "../support.h"

static uint32_t seeds[4];

EXPORT(boot) void boot(void) { scatter(seeds, sizeof seeds); }

#define STEP(n)                       \
  a += rotl(b, 1 + (n) % 31) ^ c;     \
  d ^= a + (n) * 0x9e3779b9u;         \
  b += rotl(d, 1 + (n) % 29) | a;     \
  c -= b ^ d >> 3;

EXPORT(run) int run(void) {
  uint32_t a = seeds[0], b = seeds[1], c = seeds[2], d = seeds[3];
  for (int round = 0; round < 20; round++) {
    TIMES_256(STEP, 0) TIMES_256(STEP, 256) TIMES_256(STEP, 512) TIMES_256(STEP, 768)
  }
  return a ^ b ^ c ^ d;
}
