// Arithmetic and conversions in a chosen rounding mode. Each is one instruction.

#include "libdevice.h"

#define LETTER_float f
#define LETTER_double d
#define ROUNDING CAT(PTX_ROUNDING, MODE)
// IN_MODE(add) is __nv_fadd_rz for float and _rz.
#define IN_MODE(name) CAT4(__nv_, CAT(LETTER_, T), name, MODE)

#pragma each T(float double) MODE(_rn _rz _ru _rd)
T IN_MODE(add)(T a, T b) { RETURN_BINARY("add." ROUNDING); }
T IN_MODE(sub)(T a, T b) { RETURN_BINARY("sub." ROUNDING); }
T IN_MODE(mul)(T a, T b) { RETURN_BINARY("mul." ROUNDING); }
T IN_MODE(div)(T a, T b) { RETURN_BINARY("div." ROUNDING); }
T IN_MODE(rcp)(T a) { RETURN_UNARY("rcp." ROUNDING); }
T IN_MODE(sqrt)(T a) { RETURN_UNARY("sqrt." ROUNDING); }
T CAT(NV(fma), MODE)(T a, T b, T c) { RETURN_TERNARY("fma." ROUNDING); }

#pragma each T(float) MODE(_rn _rz _ru _rd)
T CAT(__nv_fmaf_ieee, MODE)(T a, T b, T c) {
  RETURN_INSTRUCTION(T, false, "fma." ROUNDING, "f32", " %0, %1, %2, %3;", OPERAND(a), OPERAND(b), OPERAND(c));
}

#pragma once
#define CUDA_NAME_int int
#define CUDA_NAME_uint uint
#define CUDA_NAME_long ll
#define CUDA_NAME_ulong ull
#define CUDA_NAME_float float
#define CUDA_NAME_double double
// __nv_float2ll_rz, for a T of float and a D of long.
#define CONVERSION CAT4(CAT(__nv_, CAT(CUDA_NAME_, T)), 2, CAT(CUDA_NAME_, D), MODE)
#define RETURN_CONVERTED(to, flushes, rounding) \
  RETURN_INSTRUCTION(to, flushes, "cvt." rounding, CAT(PTX_TYPE_, to) "." CAT(PTX_TYPE_, T), " %0, %1;", OPERAND(a))

#pragma each T(float double) D(int uint long ulong) MODE(_rn _rz _ru _rd)
D CONVERSION(T a) { RETURN_CONVERTED(D, BITS == 32 && FLUSHES, ROUNDING "i"); }

#pragma each T(int uint long ulong double) D(float) MODE(_rn _rz _ru _rd)
D CONVERSION(T a) { RETURN_CONVERTED(D, IS_FLOAT(T) && FLUSHES, ROUNDING); }

#pragma each T(long ulong) D(double) MODE(_rn _rz _ru _rd)
D CONVERSION(T a) { RETURN_CONVERTED(D, false, ROUNDING); }

#pragma each T(int uint) D(double) MODE(_rn)
D CONVERSION(T a) { return a; }

#pragma each T(float double)
long NV(llrint)(T x) { return CAT3(__nv_, T, 2ll_rn)(x); }
long NV(llround)(T x) { return CAT3(__nv_, T, 2ll_rz)(round(x)); }

#pragma once
ushort __nv_float2half_rn(float x) { return as_ushort((half)x); }
float __nv_half2float(ushort bits) { return as_half(bits); }

// No exact result lies within 1.4 ulp of double from a midpoint of floats, so double's may be rounded again.
float __nv_frsqrt_rn(float x) {
  double wide = __nv_fmul_rn(x, 1);
  return rsqrt(wide);
}
