/* Calls 64 different functions in turn, which together overflow the instruction cache. */
#include "../support.h"

static uint32_t cells[32];

EXPORT(boot) void boot(void) { scatter(cells, sizeof cells); }

#define STEP(n) x = (x ^ cells[(n) * 5 % 32]) + (y >> (1 + (n) % 9)), y -= rotl(x, 1 + (n) % 27);
#define DEFINE(row, column)                                     \
  static uint32_t mix##row##column(uint32_t x, uint32_t y) {    \
    TIMES_16(STEP, 0##row##column) TIMES_4(STEP, row) TIMES_4(STEP, column) \
    return x ^ y;                                               \
  }
#define NAME(row, column) mix##row##column,
#define ROW(each, row) each(row, 0) each(row, 1) each(row, 2) each(row, 3) each(row, 4) each(row, 5) each(row, 6) each(row, 7)
#define ALL(each) ROW(each, 0) ROW(each, 1) ROW(each, 2) ROW(each, 3) ROW(each, 4) ROW(each, 5) ROW(each, 6) ROW(each, 7)

ALL(DEFINE)
static uint32_t (*const mixes[])(uint32_t, uint32_t) = {ALL(NAME)};

EXPORT(run) int run(void) {
  uint32_t hash = 0;
  for (int i = 0; i < 3000; i++) hash = mixes[i % 64](hash, i);
  return hash;
}
