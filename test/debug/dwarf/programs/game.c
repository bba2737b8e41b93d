#include <stdbool.h>

#include "handset.h"
#include "shapes.h"

enum mood { CALM, ANGRY = -2 };
struct node { int value; struct node *next; };
struct hero {
  point at;
  enum mood mood;
  unsigned alive : 1;
  int speed : 11;
  union { uint32_t colour; uint8_t channels[4]; };
  bool visible;
  int64_t score;
  const char *name;
};

struct hero hero = {{3, -4}, ANGRY, 1, -300, {0x11223344}, true, -5000000000, "Zoë"};
struct node last = {2, 0}, first = {1, &last};
uint8_t grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
struct { uint8_t trail[8]; int lives; } state = {.lives = 3};
static int count;
static int never_read;
int (*sources[2])(void) = {next_id};
int big[1000];
static int level = 10;
static struct { int wins, losses; } tally;

static inline int twice(int n) { return area((point){n, 2}); }

__attribute__((noinline)) int sum(const uint8_t *items, int length) {
  int total = 0;
#pragma clang loop unroll(disable)
  for (int i = 0; i < length; i++) {
    total += items[i];
    handset_vibrate(total);
  }
  return total;
}

__attribute__((noinline)) static void mark(volatile uint8_t *trail, int at) {
  trail[at] = 9;
}

HANDSET_EXPORT(tick) void tick(void) {
  static int calls;
  uint8_t copy[4] = {7, 8, 9, (uint8_t)calls++};
  never_read = count;
  mark(state.trail, count++);
  big[count] = twice(hero.at.x) + sum(copy, 4) + next_id();
  if (count == 5) level = 20;
  tally.wins += level;
  tally.losses += tally.wins;
  hero.score += tally.losses & 1;
  hero.score += first.next->value + grid[1][count & 1] + state.lives;
}

HANDSET_EXPORT(crash) int crash(int divisor) {
  return share(hero.at.x, divisor);
}

__attribute__((noinline)) static int deep(int n) {
  volatile char bytes[1500];
  bytes[n] = 1;
  return n ? deep(n - 1) + bytes[0] : 0;
}

HANDSET_EXPORT(recurse) int recurse(int depth) {
  return deep(depth);
}

struct ring { unsigned start, count, size; } ring = {5, 32, 8};

__attribute__((noinline)) void wrap(struct ring *r, unsigned block) {
  unsigned slot = (block - r->start + r->count) % r->count;
  if (slot < r->size)
    handset_tone(slot, 1, 1);
}

HANDSET_EXPORT(load) void load(void) {
  int id = 0;
  read_id(&id);
  id++;
  read_id(&id);
  wrap(&ring, 7);
  handset_log((char *)sources, 0);
}
