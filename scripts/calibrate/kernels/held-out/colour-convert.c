/* Converts a picture from luma and chroma to RGB565, two pixels at a time. */
#include "../support.h"

static uint8_t luma[96 * 96], chroma[96 * 96];
static uint16_t pixels[96 * 96];

EXPORT(boot) void boot(void) {
  scatter(luma, sizeof luma);
  scatter(chroma, sizeof chroma);
}

static int clamp(int value) { return value < 0 ? 0 : value > 255 ? 255 : value; }

static uint16_t pack(int y, int red, int green, int blue) {
  return clamp(y + red) >> 3 << 11 | clamp(y - green) >> 2 << 5 | clamp(y + blue) >> 3;
}

EXPORT(run) int run(void) {
  for (int i = 0; i < 96 * 96; i += 2) {
    int u = chroma[i] - 128, v = chroma[i + 1] - 128;
    int red = 359 * v >> 8, green = (88 * u + 183 * v) >> 8, blue = 454 * u >> 8;
    pixels[i] = pack(luma[i], red, green, blue);
    pixels[i + 1] = pack(luma[i + 1], red, green, blue);
  }
  return pixels[1234];
}
