/* A table-driven Feistel cipher, unrolled far past the size of the instruction cache. */
#include "../support.h"

static uint32_t boxes[2][256], keys[64];

EXPORT(boot) void boot(void) {
  scatter(boxes, sizeof boxes);
  scatter(keys, sizeof keys);
}

#define ROUND(n)                                                     \
  left ^= (boxes[0][right & 255] + boxes[1][right >> 24]) ^ keys[(n) % 64]; \
  right ^= boxes[1][left >> 8 & 255] - rotl(left, 1 + (n) % 31);

EXPORT(run) int run(void) {
  uint32_t left = 1, right = 2;
  for (int block = 0; block < 30; block++) {
    TIMES_256(ROUND, 0) TIMES_256(ROUND, 256)
    keys[block] = left;
  }
  return left + right;
}
