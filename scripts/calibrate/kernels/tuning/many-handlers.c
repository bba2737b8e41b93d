/* A dispatch among 256 long cases, which together overflow the instruction cache. */
#include "../support.h"

static uint8_t program[3000];
static uint32_t cells[16];

EXPORT(boot) void boot(void) { scatter(program, sizeof program); }

#define PART(n)                                    \
  a = rotl(a, 1 + (n) % 30) + cells[(n) % 16];     \
  cells[(n) * 3 % 16] = a ^ b;                     \
  b -= a >> (1 + (n) % 13);
#define CASE(n) \
  case n:       \
    PART(5 * (n)) PART(5 * (n) + 1) PART(5 * (n) + 2) PART(5 * (n) + 3) break;

EXPORT(run) int run(void) {
  uint32_t a = 1, b = 2;
  for (int at = 0; at < 9000; at++) {
    switch (program[at % 3000]) { TIMES_256(CASE, 0) }
  }
  return a + b;
}
