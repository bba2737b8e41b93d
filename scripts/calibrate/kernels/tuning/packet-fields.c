/* Reads and rewrites the unaligned fields of packed records. */
#include "../support.h"

typedef struct __attribute__((packed)) { uint8_t kind; uint32_t time; uint16_t length; uint32_t sum; } Packet;

static Packet packets[900];

EXPORT(boot) void boot(void) { scatter(packets, sizeof packets); }

EXPORT(run) int run(void) {
  uint32_t latest = 0, bytes = 0;
  for (int pass = 0; pass < 12; pass++) {
    for (Packet *packet = packets; packet < packets + 900; packet++) {
      if (packet->kind % 4 == pass % 4) continue;
      if (packet->time > latest) latest = packet->time;
      bytes += packet->length;
      packet->sum += bytes ^ latest;
    }
  }
  return packets[77].sum + bytes;
}
