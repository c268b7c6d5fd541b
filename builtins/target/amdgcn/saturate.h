// v_cvt_i32_f32 and its kin saturate, but LLVM up to 22 still wraps them in selects. Assembly would
// hide them from the back end's hazard checks. See target/portable/saturate.h.

#define SATURATES(type) (BITS_OF(type) == 32)
#define SATURATED(type, x) CAT(saturated_, type)(x)

#pragma each T(float double) N(widths)
BUILTIN intn saturated_int(Tn) CAST_INTRINSIC("fptosi.sat", int);
BUILTIN uintn saturated_uint(Tn) CAST_INTRINSIC("fptoui.sat", int);
