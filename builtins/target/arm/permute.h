// See target/portable/permute.h.

#include "target/portable/byte_table.h"

#define PERMUTE_LEAST 128
#define PERMUTE_MOST 128
#define PERMUTE PERMUTE_BYTES

uchar8 look_up_half(uchar8 low, uchar8 high, uchar8 indices) __asm__("llvm.arm.neon.vtbl2");

INLINE uchar16 look_up(uchar16 table, uchar16 indices) {
  return (uchar16)(look_up_half(table.lo, table.hi, indices.lo),
                   look_up_half(table.lo, table.hi, indices.hi));
}
