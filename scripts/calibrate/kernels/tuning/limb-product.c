/* Products of numbers of five 26-bit limbs, modulo 2^130 - 5, as in a message authenticator. */
#include "../support.h"

static uint32_t message[2000], key[5];

EXPORT(boot) void boot(void) {
  scatter(message, sizeof message);
  scatter(key, sizeof key);
}

#define LIMB 0x3ffffff

EXPORT(run) int run(void) {
  uint32_t r[5], h[5] = {0};
  for (int i = 0; i < 5; i++) r[i] = key[i] & LIMB;
  for (const uint32_t *m = message; m < message + 2000; m += 5) {
    uint32_t next[5];
    uint64_t sum = 0;
    for (int i = 0; i < 5; i++) h[i] += m[i] & LIMB;
#pragma unroll
    for (int i = 0; i < 5; i++) {
#pragma unroll
      for (int j = 0; j < 5; j++) sum += (uint64_t)h[j] * (j <= i ? r[i - j] : 5 * r[5 + i - j]);
      next[i] = sum & LIMB;
      sum >>= 26;
    }
    for (int i = 0; i < 5; i++) h[i] = next[i];
    h[0] = (h[0] + 5 * (uint32_t)sum) & LIMB;
  }
  return h[0] ^ h[4];
}
