/* A filter whose 16 taps and 16 past samples are all variables. */
#include "../support.h"

static int16_t taps[16], samples[4000];

EXPORT(boot) void boot(void) {
  scatter(taps, sizeof taps);
  scatter(samples, sizeof samples);
}

#define LOAD(n) tap[n] = taps[n], past[n] = 0;
#define SHIFT(n) past[n] = n < 15 ? past[(n + 1) % 16] : samples[i];
#define ADD(n) sum += (uint32_t)(tap[n] * past[n]);

EXPORT(run) int run(void) {
  int tap[16], past[16], result = 0;
  TIMES_16(LOAD, 0)
  for (int i = 0; i < 4000; i++) {
    uint32_t sum = 0;
    TIMES_16(SHIFT, 0)
    TIMES_16(ADD, 0)
    result ^= sum >> 15;
  }
  return result;
}
