/* An integer cosine transform of 8x8 blocks, by rows and then by columns. */
#include "../support.h"

static int16_t picture[64 * 64];

EXPORT(boot) void boot(void) { scatter(picture, sizeof picture); }

static void transform(int16_t *p, int step) {
  int s0 = p[0] + p[7 * step], s1 = p[step] + p[6 * step];
  int s2 = p[2 * step] + p[5 * step], s3 = p[3 * step] + p[4 * step];
  int d0 = p[0] - p[7 * step], d1 = p[step] - p[6 * step];
  int d2 = p[2 * step] - p[5 * step], d3 = p[3 * step] - p[4 * step];
  p[0] = (s0 + s1 + s2 + s3) * 181 >> 9;
  p[4 * step] = (s0 - s1 - s2 + s3) * 181 >> 9;
  p[2 * step] = ((s0 - s3) * 237 + (s1 - s2) * 98) >> 9;
  p[6 * step] = ((s0 - s3) * 98 - (s1 - s2) * 237) >> 9;
  p[step] = (d0 * 251 + d1 * 213 + d2 * 142 + d3 * 50) >> 9;
  p[3 * step] = (d0 * 213 - d1 * 50 - d2 * 251 - d3 * 142) >> 9;
  p[5 * step] = (d0 * 142 - d1 * 251 + d2 * 50 + d3 * 213) >> 9;
  p[7 * step] = (d0 * 50 - d1 * 142 + d2 * 213 - d3 * 251) >> 9;
}

EXPORT(run) int run(void) {
  int sum = 0;
  for (int block = 0; block < 256; block++) {
    int16_t *p = picture + 64 * (block % 64);
    for (int i = 0; i < 8; i++) transform(p + 8 * i, 1);
    for (int i = 0; i < 8; i++) transform(p + i, 8);
    sum += p[9];
  }
  return sum;
}
