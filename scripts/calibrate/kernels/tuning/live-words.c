/* A loop that keeps 32 words live. */
#include "../support.h"

static uint32_t seeds[32];

EXPORT(boot) void boot(void) { scatter(seeds, sizeof seeds); }

#define MIX(n) w[n] += rotl(w[(n + 1) % 32], 7) ^ w[(n + 13) % 32];

EXPORT(run) int run(void) {
  uint32_t w[32], sum = 0;
#define LOAD(n) w[n] = seeds[n];
  TIMES_16(LOAD, 0) TIMES_16(LOAD, 16)
  for (int round = 0; round < 3000; round++) {
    TIMES_16(MIX, 0) TIMES_16(MIX, 16)
  }
#define ADD(n) sum ^= w[n];
  TIMES_16(ADD, 0) TIMES_16(ADD, 16)
  return sum;
}
