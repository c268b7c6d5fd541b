// See target/portable/permute.h.

#include "target/portable/byte_table.h"

uchar16 look_up(uchar16 table, uchar16 indices) __asm__("llvm.aarch64.neon.tbl1.v16i8");
