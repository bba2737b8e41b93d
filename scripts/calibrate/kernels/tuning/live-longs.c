/* A loop that keeps 16 values of 64 bits live. */
#include "../support.h"

static uint64_t seeds[16];

EXPORT(boot) void boot(void) { scatter(seeds, sizeof seeds); }

#define LOAD(n) w[n] = seeds[n];
#define MIX(n) w[n] += rotl64(w[(n + 1) % 16], 13) ^ w[(n + 5) % 16];
#define ADD(n) sum ^= w[n];

EXPORT(run) int run(void) {
  uint64_t w[16], sum = 0;
  TIMES_16(LOAD, 0)
  for (int round = 0; round < 2000; round++) {
    TIMES_16(MIX, 0)
  }
  TIMES_16(ADD, 0)
  return sum >> 20;
}
