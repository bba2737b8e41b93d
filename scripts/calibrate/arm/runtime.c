// Newlib's memmove for this processor goes a byte at a time unless both ends are aligned and it can work
// upwards. No phone would ship that, so `memory.copy` is timed on one that moves words in every case.
#include "runtime.h"

void* function_table[1024];

typedef struct {
  u32 words[4];
} Block;

// The word that lies `skew` bits into `low` and runs on into `high`.
#define JOIN(low, high, skew) ((low) >> (skew) | (high) << (32 - (skew)))
#define INLINE static inline __attribute__((always_inline))

// Moves whole blocks to an aligned address. `from` is rounded down to a word, by `skew` bits.
INLINE void move_blocks(Block* to, const Block* from, u32 count, int step, int skew) {
  for (; count; count--, to += step, from += step) {
    if (skew == 0) {
      *to = *from;
      continue;
    }
    const u32* in = (const u32*)from;
    u32 a = in[0], b = in[1], c = in[2], d = in[3], e = in[4];
    *to = (Block){{JOIN(a, b, skew), JOIN(b, c, skew), JOIN(c, d, skew), JOIN(d, e, skew)}};
  }
}

INLINE void move(u32 to, u32 from, u32 length, int step) {
  // Going down, `to` and `from` point just past what is left to move.
  u32 down = step < 0;
  for (; length && to & 3; length--, to += step, from += step) AT(u8, to - down) = AT(u8, from - down);
  u32 blocks = length / sizeof(Block);
  Block* target = (Block*)to - down;
  const Block* source = (const Block*)(from & ~3) - down;
  if ((from & 3) == 0) move_blocks(target, source, blocks, step, 0);
  else if ((from & 3) == 2) move_blocks(target, source, blocks, step, 16);
  else if ((from & 3) == 1) move_blocks(target, source, blocks, step, 8);
  else move_blocks(target, source, blocks, step, 24);
  to += blocks * sizeof(Block) * step;
  from += blocks * sizeof(Block) * step;
  length %= sizeof(Block);
  if ((from & 3) == 0) {
    for (; length >= 4; length -= 4, to += 4 * step, from += 4 * step) AT(u32, to - 4 * down) = AT(u32, from - 4 * down);
  }
  for (; length; length--, to += step, from += step) AT(u8, to - down) = AT(u8, from - down);
}

void copy_bytes(u32 to, u32 from, u32 length) {
  if (to - from >= length) move(to, from, length, 1);
  else move(to + length, from + length, length, -1);
}
