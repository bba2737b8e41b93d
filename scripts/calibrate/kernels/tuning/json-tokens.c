/* Splits nested text into tokens, with a stack of open brackets. */
#include "../support.h"

static const char TEXT[] =
    "{\"name\": \"Level 12\", \"size\": [40, 26], \"doors\": [{\"x\": 3, \"y\": 17, \"locked\": true},"
    " {\"x\": 38, \"y\": 2, \"key\": null}], \"hint\": \"Try \\\"left\\\" first\", \"par\": -1250}";

static struct { int kind, start, end, parent; } tokens[64];

__attribute__((noinline)) static int tokenise(const char *text) {
  int count = 0, open = -1;
  for (int at = 0; text[at]; at++) {
    int start = at, kind = text[at];
    if (kind == ' ' || kind == ',' || kind == ':') continue;
    if (kind == '}' || kind == ']') {
      tokens[open].end = at;
      open = tokens[open].parent;
      continue;
    }
    if (kind == '"') {
      for (at++; text[at] != '"'; at++) at += text[at] == '\\';
    } else if (kind != '{' && kind != '[') {
      while (text[at + 1] != ',' && text[at + 1] != '}' && text[at + 1] != ']') at++;
    }
    tokens[count].kind = kind, tokens[count].start = start, tokens[count].end = at;
    tokens[count].parent = open;
    if (kind == '{' || kind == '[') open = count;
    count++;
  }
  return count;
}

EXPORT(run) int run(void) {
  int sum = 0;
  for (int pass = 0; pass < 200; pass++) sum += tokenise(TEXT) + tokens[pass % 20].end;
  return sum;
}
