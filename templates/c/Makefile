# "make" compiles every .c file here into main.wasm, which handset.json names as its entry.
SOURCES = $(filter-out system.c,$(wildcard *.c))

# Bytes of RAM. A stack that outgrows its share is a fault, and malloc returns NULL once the heap is full.
STACK = 4096
HEAP = 4096
# This must agree with "memory" in handset.json, whose default is 128K.
MEMORY = 131072

CC = clang
# Debian's wasi-libc is in /usr. With wasi-sdk, run: make CC=SDK/bin/clang SYSROOT=SDK/share/wasi-sysroot
SYSROOT = /usr
# If the copy of handset-sim that made the project has gone, the one on the PATH is used.
MADE_BY = path/to/handset.js
HANDSET = $(shell test -f "$(MADE_BY)" && echo 'node "$(MADE_BY)"' || echo handset)
CFLAGS = -O2 -Wall

# The LCD lies at address 0, so a null pointer is a real one. There is one thread, and clang 14 must be told so.
TARGET = --target=wasm32-wasi --sysroot=$(SYSROOT) -mbulk-memory -fno-delete-null-pointer-checks -D_Thread_local=
# Data starts where the LCD ends, and the stack follows it. Only a newer linker needs to be told that, or can be.
LAYOUT = -Wl,--initial-memory=$(MEMORY),--max-memory=$(MEMORY),--global-base=73216,-z,stack-size=$(STACK) \
  $(shell "$$($(CC) -print-prog-name=wasm-ld)" --help | grep -q -e --no-stack-first && echo -Wl,--no-stack-first)
# __data_end tells the handset where to guard the stack. Without __wasm_call_ctors, every tick would run constructors.
EXPORTS = -nostartfiles -Wl,--no-entry,--export=__data_end,--export=__wasm_call_ctors
LIBRARIES = -lc-printscan-no-floating-point

OBJECTS = $(SOURCES:%.c=.handset/%.o)

all: main.wasm
	@$(HANDSET) build

# There is no -O here, since that would have clang run wasm-opt, which spoils the debug information.
main.wasm: $(OBJECTS) .handset/system.o
	$(CC) $(TARGET) $(LAYOUT) $(EXPORTS) $^ $(LIBRARIES) -o $@

.handset/%.o: %.c Makefile | .handset/flash.h
	@mkdir -p $(@D)
	$(CC) $(TARGET) $(CFLAGS) -g -I.handset -MMD -MP -c $< -o $@

# It has no -g, so it counts as library code and its callers take the blame.
.handset/system.o: system.c Makefile | .handset/flash.h
	$(CC) $(TARGET) -O2 -DHEAP=$(HEAP) -c $< -o $@

# The header's time changes only when the assets' addresses do.
.handset/flash.h: always
	@$(HANDSET) build --header

clean:
	rm -rf .handset *.wasm

.PHONY: all always clean
-include $(OBJECTS:.o=.d)
