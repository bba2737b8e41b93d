/* The double rounds of ChaCha: sixteen live words, and no memory. */
#include "../support.h"

static uint32_t key[16], stream[16];

EXPORT(boot) void boot(void) { scatter(key, sizeof key); }

#define STEP(a, b, d, bits) x[a] += x[b], x[d] = rotl(x[d] ^ x[a], bits);
#define QUARTER(a, b, c, d) STEP(a, b, d, 16) STEP(c, d, b, 12) STEP(a, b, d, 8) STEP(c, d, b, 7)
#define LOAD(n) x[n] = key[n];
#define SAVE(n) stream[n] ^= x[n] + key[n];

EXPORT(run) int run(void) {
  for (int block = 0; block < 200; block++) {
    uint32_t x[16];
    TIMES_16(LOAD, 0)
    for (int round = 0; round < 10; round++) {
      QUARTER(0, 4, 8, 12) QUARTER(1, 5, 9, 13) QUARTER(2, 6, 10, 14) QUARTER(3, 7, 11, 15)
      QUARTER(0, 5, 10, 15) QUARTER(1, 6, 11, 12) QUARTER(2, 7, 8, 13) QUARTER(3, 4, 9, 14)
    }
    TIMES_16(SAVE, 0)
    key[12]++;
  }
  return stream[3];
}
