// The functions that are the hardware's estimates. They keep subnormals unless the compiler asks for a flush.

#include "libdevice.h"

// Reproducible has none: as with OpenCL's native_ functions, these are then the full ones.
#pragma each F(cos exp exp10 log log10 log2 sin tan tanh) T(float) if(REPRODUCIBLE)
T NV(CAT(fast_, F))(T x) { return flushed(F(flushed(x))); }

#pragma each F(exp2 rsqrt sqrt) T(float) if(REPRODUCIBLE)
T NV(F)(T x) { return flushed(F(flushed(x))); }

#pragma each T(float) if(REPRODUCIBLE)
T __nv_fast_powf(T x, T y) { return flushed(powr(flushed(x), flushed(y))); }
T __nv_fast_fdividef(T a, T b) { RETURN_BINARY("div.rn"); }
void __nv_fast_sincosf(T x, private T *sine, private T *cosine) { *sine = sincos(flushed(x), cosine); }

#pragma each T(float) if(!REPRODUCIBLE)
INLINE T approximate_exp2(T a) { RETURN_UNARY("ex2.approx"); }
INLINE T approximate_log2(T a) { RETURN_UNARY("lg2.approx"); }
INLINE T approximate_sqrt(T a) { RETURN_UNARY("sqrt.approx"); }

T __nv_exp2f(T x) { return approximate_exp2(x); }
T __nv_rsqrtf(T a) { RETURN_UNARY("rsqrt.approx"); }

T __nv_fsqrt_rn(T x);
T __nv_sqrtf(T x) { return ROUNDS_ROOTS ? __nv_fsqrt_rn(x) : approximate_sqrt(x); }

T __nv_fast_fdividef(T a, T b) { RETURN_BINARY("div.approx"); }
T __nv_fast_sinf(T a) { RETURN_UNARY("sin.approx"); }
T __nv_fast_cosf(T a) { RETURN_UNARY("cos.approx"); }
T __nv_fast_tanf(T x) { return __nv_fast_fdividef(__nv_fast_sinf(x), __nv_fast_cosf(x)); }
T __nv_fast_expf(T x) { return approximate_exp2(x * M_LOG2E_F); }
T __nv_fast_exp10f(T x) { return approximate_exp2(x * (T)(M_LN10 / M_LN2)); }
T __nv_fast_log2f(T x) { return approximate_log2(x); }
T __nv_fast_logf(T x) { return approximate_log2(x) * M_LN2_F; }
T __nv_fast_log10f(T x) { return approximate_log2(x) * (T)(M_LN2 / M_LN10); }
T __nv_fast_powf(T x, T y) { return approximate_exp2(y * approximate_log2(x)); }

void __nv_fast_sincosf(T x, private T *sine, private T *cosine) {
  *sine = __nv_fast_sinf(x);
  *cosine = __nv_fast_cosf(x);
}

// sm_75 has the instruction too, but its first version of PTX does not.
T __nv_fast_tanhf(T a) {
  if (ARCHITECTURE < 800) return tanh(a);
  RETURN_INSTRUCTION(T, false, "tanh.approx", "f32", " %0, %1;", OPERAND(a));
}

#pragma each T(double)
T __nv_rcp64h(T a) { RETURN_INSTRUCTION(T, true, "rcp.approx", "f64", " %0, %1;", OPERAND(a)); }
