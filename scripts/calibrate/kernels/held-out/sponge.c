/* A permutation of 25 words, with column parities and a nonlinear row step. */
#include "../support.h"

static uint32_t lanes[25];

EXPORT(boot) void boot(void) { scatter(lanes, sizeof lanes); }

#define TIMES_5(step) step(0) step(1) step(2) step(3) step(4)
#define TIMES_25(step) TIMES_16(step, 0) TIMES_4(step, 16) TIMES_4(step, 20) step(24)
#define LOAD(n) a[n] = lanes[n];
#define PARITY(n) c[n] = a[n] ^ a[n + 5] ^ a[n + 10] ^ a[n + 15] ^ a[n + 20];
#define SPREAD(n) b[(n) * 7 % 25] = rotl(a[n] ^ c[(n + 4) % 5] ^ rotl(c[(n + 1) % 5], 1), 1 + (n));
#define ROW(n) a[n] = b[n] ^ (~b[(n) / 5 * 5 + (n + 1) % 5] & b[(n) / 5 * 5 + (n + 2) % 5]);
#define SAVE(n) lanes[n] = a[n];

EXPORT(run) int run(void) {
  uint32_t a[25], b[25], c[5];
  TIMES_25(LOAD)
  for (int round = 0; round < 1500; round++) {
    TIMES_5(PARITY) TIMES_25(SPREAD) TIMES_25(ROW)
    a[0] ^= round;
  }
  TIMES_25(SAVE)
  return lanes[3];
}
