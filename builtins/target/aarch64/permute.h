// See target/portable/permute.h.

#include "target/portable/byte_table.h"

#define PERMUTE_LEAST 128
#define PERMUTE_MOST 128
#define PERMUTE PERMUTE_BYTES

uchar16 look_up(uchar16 table, uchar16 indices) __asm__("llvm.aarch64.neon.tbl1.v16i8");
