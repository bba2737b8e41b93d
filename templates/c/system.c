/* What the C library asks of an operating system, as far as the handset has it: output, a heap and a way to stop.
 * A function that needs more, such as fopen or time, is refused when the ROM is built. */
#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <wasi/api.h>

#include "handset.h"

#define SYSTEM_CALL(name) __imported_wasi_snapshot_preview1_##name

/* The serial console takes whole lines. A longer line is split. */
static char line[128];
static uint32_t line_length;

static void put(char c) {
  if (c == '\n' || line_length == sizeof line) {
    handset_log(line, line_length);
    line_length = 0;
  }
  if (c != '\n') line[line_length++] = c;
}

int SYSTEM_CALL(fd_write)(int file, const __wasi_ciovec_t *pieces, int count, size_t *written) {
  *written = 0;
  for (int i = 0; i < count; i++) {
    for (size_t at = 0; at < pieces[i].buf_len; at++) put(pieces[i].buf[at]);
    *written += pieces[i].buf_len;
  }
  return 0;
}

/* The console is a terminal, so the library sends each line as soon as it ends. */
int SYSTEM_CALL(fd_fdstat_get)(int file, __wasi_fdstat_t *status) {
  *status = (__wasi_fdstat_t){.fs_filetype = __WASI_FILETYPE_CHARACTER_DEVICE};
  return 0;
}

int SYSTEM_CALL(fd_seek)(int file, int64_t offset, int from, uint64_t *position) { return ESPIPE; }

int SYSTEM_CALL(fd_close)(int file) { return 0; }

__attribute__((always_inline)) _Noreturn static void stop(const char *reason, const char *detail) {
  const char *parts[] = {reason, detail};
  if (line_length > 0) put('\n');
  for (int i = 0; i < 2; i++) {
    for (const char *c = parts[i]; *c && line_length < sizeof line; c++) line[line_length++] = *c;
  }
  handset_panic(line, line_length);
}

void SYSTEM_CALL(proc_exit)(int status) { stop("the program called exit", ""); }

/* The fault itself names the file, the line and the function. */
_Noreturn void __assert_fail(const char *condition, const char *file, int number, const char *function) {
  stop("assertion failed: ", condition);
}

/* The heap follows the stack. malloc asks where it ends, and it never grows. */
void *sbrk(intptr_t more) {
  extern char __heap_base[];
  if (more == 0) return __heap_base + HEAP;
  errno = ENOMEM;
  return (void *)-1;
}
