/* A maze solver in C, written from the manual's description of the interface: breadth-first search with four moves. */
#include "handset.h"

enum { SIDE = 64, UNSEEN = 0xffff };

static uint8_t header[12], rows[SIDE][SIDE / 8];
static uint16_t parent[SIDE][SIDE], queue[SIDE * SIDE];
static int width, height, start, goal, cursor;

HANDSET_EXPORT(mazeSolverV1) void version(void) {}
HANDSET_EXPORT(tick) void tick(void) {}

HANDSET_EXPORT(boot) void boot(void) {
  handset_card_read(header, 0, sizeof header);
  width = header[6] + 1;
  height = header[7] + 1;
  start = header[8] << 8 | header[9];
  goal = header[10] << 8 | header[11];
  int bytes = (width + 7) / 8;
  for (int row = 0; row < height; row++) handset_card_read(rows[row], sizeof header + row * bytes, bytes);
  __builtin_memset(parent, 0xff, sizeof parent);
}

HANDSET_EXPORT(solve) int solve(void) {
  static const int DOWN[] = {0, 1, 0, -1}, ACROSS[] = {1, 0, -1, 0};
  int head = 0, tail = 0;
  queue[tail++] = parent[start >> 8][start & 255] = start;
  while (head < tail) {
    int cell = cursor = queue[head++];
    if (cell == goal) return 1;
    for (int way = 0; way < 4; way++) {
      int row = (cell >> 8) + DOWN[way], column = (cell & 255) + ACROSS[way];
      if (row < 0 || row >= height || column < 0 || column >= width) continue;
      if (!(rows[row][column / 8] >> column % 8 & 1) || parent[row][column] != UNSEEN) continue;
      parent[row][column] = cell;
      queue[tail++] = row << 8 | column;
    }
  }
  return 0;
}

HANDSET_EXPORT(nextCell) int next_cell(void) {
  int cell = cursor;
  if (cell >= 0) cursor = cell == start ? -1 : parent[cell >> 8][cell & 255];
  return cell;
}
