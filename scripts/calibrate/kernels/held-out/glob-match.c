/* Matches names against patterns with stars and question marks, recursively. */
#include "../support.h"

static const char *const PATTERNS[] = {"*.png", "level-??.*", "*a*e*s*", "sprites/*/walk*", "*-*-*.json"};
static const char *const NAMES[] = {"title.png", "level-07.json", "sprites/hero/walk-left.png", "saved-games-list.json",
                                    "fonts/large-latin.bdf"};

static int matches(const char *pattern, const char *name) {
  for (; *pattern; pattern++, name++) {
    if (*pattern == '*') {
      do {
        if (matches(pattern + 1, name)) return 1;
      } while (*name++);
      return 0;
    }
    if (!*name || (*pattern != '?' && *pattern != *name)) return 0;
  }
  return !*name;
}

EXPORT(run) int run(void) {
  int count = 0;
  for (int i = 0; i < 1000; i++) count += matches(PATTERNS[i % 5], NAMES[i / 5 % 5]);
  return count;
}
