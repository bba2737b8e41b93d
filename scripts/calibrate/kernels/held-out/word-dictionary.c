/* LZW compression, with its dictionary in an open-addressed table. */
#include "../support.h"

static uint8_t input[8000];
static int32_t keys[4099];
static uint16_t codes[4099];

EXPORT(boot) void boot(void) { scatter(input, sizeof input); }

EXPORT(run) int run(void) {
  int next = 4, prefix = 0;
  uint32_t hash = 0;
  for (int i = 0; i < 8000; i++) {
    int symbol = input[i] & 3, key = (prefix << 8 | symbol) + 1, slot = (symbol << 9 ^ prefix) & 4095;
    while (keys[slot] && keys[slot] != key) slot = slot < 61 ? slot + 4099 - 61 : slot - 61;
    if (keys[slot]) {
      prefix = codes[slot];
      continue;
    }
    hash = hash * 33 + prefix;
    keys[slot] = key;
    codes[slot] = next++;
    prefix = symbol;
  }
  return hash;
}
