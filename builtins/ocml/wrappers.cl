// ROCm's names for OpenCL's functions. Where one is a mere alias, the generator moves the code here and
// makes the OpenCL name the caller, since this library is linked later.

#include "ocml.h"
#include "primitives.h"

// C's FP_NAN and the rest, with glibc's values.
enum { CLASS_NAN, CLASS_INFINITE, CLASS_ZERO, CLASS_SUBNORMAL, CLASS_NORMAL };

#pragma each F(unary) T(floats)
T OCML(F)(T x) { return F(x); }
#if BITS == 16
half2 OCML_PAIR(F)(half2 x) { return F(x); }
#endif

#pragma each F(binary max min) T(floats)
T OCML(F)(T x, T y) { return F(x, y); }
#if BITS == 16
half2 OCML_PAIR(F)(half2 x, half2 y) { return F(x, y); }
#endif

#pragma each F(ternary) T(floats)
T OCML(F)(T a, T b, T c) { return F(a, b, c); }
#if BITS == 16
half2 OCML_PAIR(F)(half2 a, half2 b, half2 c) { return F(a, b, c); }
#endif

#pragma each F(with_int) T(floats)
T OCML(F)(T x, int n) { return F(x, n); }

#pragma each F(to_int isfinite isinf isnan isnormal signbit) T(floats)
int OCML(F)(T x) { return F(x); }

#pragma each F(isfinite isinf isnan isnormal signbit)
short2 OCML_PAIR(F)(half2 x) { return F(x); }

#pragma each F(stores_value) T(floats)
T OCML(F)(T x, private T *out) { return F(x, out); }
#if BITS == 16
half2 OCML_PAIR(F)(half2 x, private half2 *out) { return F(x, out); }
#endif

#pragma each F(stores_int) T(floats)
T OCML(F)(T x, private int *out) { return F(x, out); }
#if BITS == 16
half2 OCML_PAIR(F)(half2 x, private int2 *out) { return F(x, out); }
#endif

#pragma each F(unary&reduced&!tan recip) T(float)
T OCML(CAT(native_, F))(T x) { return CAT(native_, F)(x); }

#pragma each F(sqrt rsqrt sin cos exp exp2 log log2 log10) T(half)
T OCML(CAT(native_, F))(T x) { return THROUGH_FLOAT(CAT(native_, F), x); }

#pragma each T(floats)
T OCML(fmuladd)(T a, T b, T c) { return mad(a, b, c); }
int OCML(fpclassify)(T x) {
  if (!isfinite(x)) return isnan(x) ? CLASS_NAN : CLASS_INFINITE;
  return isnormal(x) ? CLASS_NORMAL : x == 0 ? CLASS_ZERO : CLASS_SUBNORMAL;
}

T OCML(remquo)(T x, T y, private int *quotient) { return remquo(x, y, quotient); }
T OCML(nan)(UNSIGNED_OF(T) code) { return nan(code); }
T OCML(nearbyint)(T x) { return OCML(rint)(x); }
T OCML(scalbn)(T x, int n) { return OCML(ldexp)(x, n); }
T OCML(pred)(T x) { return nextafter(x, (T)-INFINITY); }
T OCML(succ)(T x) { return nextafter(x, (T)INFINITY); }

T OCML(scalb)(T x, T n) {
  bool undefined = n != n || (x == 0 && n == INFINITY) || (fabs(x) == INFINITY && n == -INFINITY);
  return undefined ? (T)NAN : ldexp(x, (int)fmax(fmin(n, (T)4096), (T)-4096));
}

T OCML(sincospi)(T x, private T *cosine) {
  *cosine = cospi(x);
  return sinpi(x);
}

// remquo with both results in a struct.
struct OCML(remainder_and_quotient) {
  T remainder;
  int quotient;
} OCML(remquo2)(T x, T y) {
  struct OCML(remainder_and_quotient) both;
  both.remainder = remquo(x, y, &both.quotient);
  return both;
}

#pragma once
struct remainders_and_quotients {
  half2 remainders;
  int2 quotients;
} __ocml_remquo2_2f16(half2 x, half2 y) {
  struct remainders_and_quotients both;
  both.remainders = remquo(x, y, &both.quotients);
  return both;
}

half2 __ocml_pown_2f16(half2 x, int2 n) { return pown(x, n); }
half2 __ocml_rootn_2f16(half2 x, int2 n) { return rootn(x, n); }
half2 __ocml_ldexp_2f16(half2 x, int2 n) { return ldexp(x, n); }
half2 __ocml_scalbn_2f16(half2 x, int2 n) { return ldexp(x, n); }
half2 __ocml_scalb_2f16(half2 x, half2 n) { return (half2)(__ocml_scalb_f16(x.x, n.x), __ocml_scalb_f16(x.y, n.y)); }
int2 __ocml_ilogb_2f16(half2 x) { return ilogb(x); }
half2 __ocml_nan_2f16(ushort2 code) { return nan(code); }
half2 __ocml_nearbyint_2f16(half2 x) { return rint(x); }
half2 __ocml_remquo_2f16(half2 x, half2 y, private int2 *quotient) { return remquo(x, y, quotient); }
half2 __ocml_fmuladd_2f16(half2 a, half2 b, half2 c) { return mad(a, b, c); }
float2 __ocml_fmuladd_2f32(float2 a, float2 b, float2 c) { return mad(a, b, c); }
float2 __ocml_mad_2f32(float2 a, float2 b, float2 c) { return mad(a, b, c); }
float2 __ocml_fma_2f32(float2 a, float2 b, float2 c) { return fma(a, b, c); }

half2 __ocml_sincospi_2f16(half2 x, private half2 *cosine) {
  *cosine = cospi(x);
  return sinpi(x);
}

half __ocml_native_rcp_f16(half x) { return THROUGH_FLOAT(native_recip, x); }
double __ocml_native_recip_f64(double x) { return estimate_reciprocal(x); }
double __ocml_native_rsqrt_f64(double x) { return estimate_rsqrt(x); }
double estimate_root(double) __asm__("llvm.amdgcn.sqrt.f64");
double __ocml_native_sqrt_f64(double x) { return estimate_root(x); }
