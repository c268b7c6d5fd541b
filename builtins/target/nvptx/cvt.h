// PTX's cvt instruction. It is assembly because older LLVMs fold the nvvm intrinsics that round
// towards zero into plain casts, which round to nearest or do not saturate.

// CVT(result, "rz", float, int, x) sets `result`, a float, from the int x. A half is its bits.
#define CVT(result, rounding, to, from, x)                                      \
  __asm__("cvt." rounding "." CAT(PTX_TYPE_, to) "." CAT(PTX_TYPE_, from) " %0, %1;" \
          : "=" CAT(REGISTER_, to)(result)                                      \
          : CAT(REGISTER_, from)(x))

#define PTX_TYPE_int "s32"
#define PTX_TYPE_uint "u32"
#define PTX_TYPE_long "s64"
#define PTX_TYPE_ulong "u64"
#define PTX_TYPE_half "f16"
#define PTX_TYPE_float "f32"
#define PTX_TYPE_double "f64"

#define REGISTER_int "r"
#define REGISTER_uint "r"
#define REGISTER_long "l"
#define REGISTER_ulong "l"
#define REGISTER_half "h"
#define REGISTER_float "f"
#define REGISTER_double "d"

#define PTX_ROUNDING_rtz "rz"
#define PTX_ROUNDING_rtp "rp"
#define PTX_ROUNDING_rtn "rm"
