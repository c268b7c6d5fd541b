// v_cvt_i32_f32 and its kin saturate, and v_med3_f32 clamps. See target/portable/saturate.h.

#define SATURATES(type) (BITS_OF(type) == 32)
#define CLAMP_NUMBER(x, low, high) clamp(x, low, high)
#define SATURATED(type, x) CAT(saturated_, type)(x)

#pragma each T(float double) N(widths)
BUILTIN intn saturated_int(Tn) CAST_INTRINSIC("fptosi.sat", int);
BUILTIN uintn saturated_uint(Tn) CAST_INTRINSIC("fptoui.sat", int);
