// Stands in for wasm2c's runtime, as firmware written for the phone would be: memory at address 0, and
// no checks on bounds, call depth, divisors or signatures.
#include <stdint.h>
#include <string.h>

#include "layout.h"

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;

#define FUNC_PROLOGUE
#define FUNC_EPILOGUE
#define UNREACHABLE __builtin_trap()

#define AT(type, address) (*(type*)(u32)(address))
#define i32_load(address) AT(u32, address)
#define i32_load8_s(address) AT(s8, address)
#define i32_load8_u(address) AT(u8, address)
#define i32_load16_s(address) AT(s16, address)
#define i32_load16_u(address) AT(u16, address)
#define i64_load(address) AT(u64, address)
#define i64_load8_s i32_load8_s
#define i64_load8_u i32_load8_u
#define i64_load16_s i32_load16_s
#define i64_load16_u i32_load16_u
#define i64_load32_s(address) AT(s32, address)
#define i64_load32_u i32_load
#define i32_store(address, value) AT(u32, address) = value
#define i32_store8(address, value) AT(u8, address) = value
#define i32_store16(address, value) AT(u16, address) = value
#define i64_store(address, value) AT(u64, address) = value
#define i64_store8 i32_store8
#define i64_store16 i32_store16
#define i64_store32 i32_store

#define I32_CLZ(x) ((x) ? __builtin_clz(x) : 32)
#define I64_CLZ(x) ((x) ? __builtin_clzll(x) : 64)
#define I32_CTZ(x) ((x) ? __builtin_ctz(x) : 32)
#define I64_CTZ(x) ((x) ? __builtin_ctzll(x) : 64)
#define I32_POPCNT __builtin_popcount
#define I64_POPCNT __builtin_popcountll
#define I32_DIV_S(x, y) ((s32)(x) / (s32)(y))
#define I32_REM_S(x, y) ((s32)(x) % (s32)(y))
#define I64_DIV_S(x, y) ((s64)(x) / (s64)(y))
#define I64_REM_S(x, y) ((s64)(x) % (s64)(y))
#define DIV_U(x, y) ((x) / (y))
#define REM_U(x, y) ((x) % (y))
#define ROTATE(x, left, mask) ((x) << ((left) & (mask)) | (x) >> (-(left) & (mask)))
#define I32_ROTL(x, y) ROTATE(x, y, 31)
#define I32_ROTR(x, y) ROTATE(x, -(y), 31)
#define I64_ROTL(x, y) ROTATE(x, y, 63)
#define I64_ROTR(x, y) ROTATE(x, -(y), 63)

void copy_bytes(u32 to, u32 from, u32 length);
#define memory_copy copy_bytes
#define memory_fill(to, value, length) memset((void*)(to), value, length)
#define LOAD_DATA(to, from, length) copy_bytes(to, (u32)(from), length)
#define wasm_rt_allocate_memory(...)

typedef void* wasm_elem_segment_expr_t;
extern void* function_table[];
#define wasm_rt_allocate_funcref_table(...)
#define funcref_table_init(table, segment, size, to, from, count, ...) \
  for (u32 i = 0; i < count; i++) function_table[to + i] = segment[from + i]
#define CALL_INDIRECT(table, signature, type, index, ...) ((signature)function_table[index])(__VA_ARGS__)

// The imports that a kernel may use. Flash is mapped into the address space.
static inline u32 w2c_handset_flash_read8(u32 address) { return AT(u8, FLASH_START + address); }
static inline void w2c_handset_flash_read(u32 to, u32 from, u32 length) { copy_bytes(to, FLASH_START + from, length); }
static inline void w2c_handset_panic(u32 text, u32 length) { UNREACHABLE; }
static inline void w2c_handset_card_read(u32 to, u32 from, u32 length) { UNREACHABLE; } // there is no card
