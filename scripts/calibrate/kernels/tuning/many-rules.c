/* Hundreds of small tests in a row, as generated code has: more than the instruction cache holds. */
#include "../support.h"

static int sensors[64], outputs[64];

EXPORT(boot) void boot(void) { scatter(sensors, sizeof sensors); }

#define RULE(n)                                                 \
  if (sensors[(n) * 7 % 64] >> (n) % 23 & 1) {                  \
    outputs[(n) % 64] ^= sensors[(n) * 11 % 64] >> (1 + (n) % 5); \
    sensors[(n) * 13 % 64] ^= outputs[(n) * 5 % 64] + (n);      \
  }

__attribute__((noinline)) static void evaluate(void) {
  TIMES_256(RULE, 0) TIMES_256(RULE, 256)
}

EXPORT(run) int run(void) {
  for (int round = 0; round < 60; round++) evaluate();
  return outputs[5];
}
