/* A fixed-point fast Fourier transform of 512 points. */
#include "../support.h"

typedef struct { int16_t re, im; } Complex;

static Complex points[512], twiddles[256];

EXPORT(boot) void boot(void) {
  scatter(points, sizeof points);
  scatter(twiddles, sizeof twiddles);
}

EXPORT(run) int run(void) {
  for (int pass = 0; pass < 8; pass++) {
    for (int half = 1, stride = 256; half < 512; half *= 2, stride /= 2) {
      for (int start = 0; start < 512; start += 2 * half) {
        for (int k = 0; k < half; k++) {
          Complex w = twiddles[k * stride], *a = &points[start + k], *b = a + half;
          int re = (b->re * w.re >> 15) - (b->im * w.im >> 15), im = (b->re * w.im >> 15) + (b->im * w.re >> 15);
          *b = (Complex){a->re - re, a->im - im};
          *a = (Complex){a->re + re, a->im + im};
        }
      }
    }
  }
  return points[100].re;
}
