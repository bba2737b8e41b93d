/* Four second-order filters in a row, with their state in variables. */
#include "../support.h"

static int16_t samples[3000], gains[12];

EXPORT(boot) void boot(void) {
  scatter(samples, sizeof samples);
  scatter(gains, sizeof gains);
}

#define STAGE(n)                                                                       \
  out = (int16_t)(((in * gains[3 * (n)]) >> 15) + first[n]);                           \
  first[n] = second[n] - ((out * gains[3 * (n) + 1]) >> 15);                           \
  second[n] = (in >> 1) - ((out * gains[3 * (n) + 2]) >> 15);                          \
  in = out;

EXPORT(run) int run(void) {
  int first[4] = {0}, second[4] = {0};
  for (int i = 0; i < 3000; i++) {
    int in = samples[i], out;
    TIMES_4(STAGE, 0)
    samples[i] = out;
  }
  return samples[2999];
}
