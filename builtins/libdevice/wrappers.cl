// libdevice's names for OpenCL's math functions.

#include "libdevice.h"

// Subnormals make no difference to these, or libdevice keeps them under any option.
#pragma each F(acos acosh cos cosh cospi exp exp10 log log10 log2 rint round trunc) T(float double)
T NV(F)(T x) { return F(x); }

// A normal argument gives a normal result.
#pragma each F(asin asinh atan atanh cbrt erf expm1 lgamma log1p logb sin sinh sinpi tan tanh) T(float double)
T NV(F)(T x) { return F(flushed(x)); }

#pragma each F(atan2 fdim fmod hypot pow remainder) T(float double)
T NV(F)(T x, T y) { return flushed(F(flushed(x), flushed(y))); }

// In float each of these is one instruction, here or in estimates.cl.
#pragma each F(sqrt rsqrt exp2 fabs floor ceil) T(double)
T NV(F)(T x) { return F(x); }

#pragma each F(fmin fmax nextafter) T(double)
T NV(F)(T x, T y) { return F(x, y); }

#pragma each T(float double)
T NV(erfc)(T x) { return flushed(erfc(x)); }
T NV(tgamma)(T x) { return flushed(tgamma(flushed(x))); }
T NV(copysign)(T x, T y) { return copysign(x, y); }
T NV(nearbyint)(T x) { return rint(x); }
T NV(ldexp)(T x, int n) { return flushed(ldexp(flushed(x), n)); }
T NV(scalbn)(T x, int n) { return NV(ldexp)(x, n); }
T NV(powi)(T x, int n) { return flushed(pown(flushed(x), n)); }
int NV(ilogb)(T x) { return x != x ? INT_MIN : ilogb(flushed(x)); }
T NV(frexp)(T x, private int *exponent) { return frexp(flushed(x), exponent); }
T NV(modf)(T x, private T *whole) { return modf(flushed(x), whole); }
T NV(remquo)(T x, T y, private int *quotient) { return flushed(remquo(flushed(x), flushed(y), quotient)); }
void NV(sincos)(T x, private T *sine, private T *cosine) { *sine = sincos(flushed(x), cosine); }

void NV(sincospi)(T x, private T *sine, private T *cosine) {
  *sine = NV(sinpi)(x);
  *cosine = cospi(x);
}

#pragma each F(isinf isnan signbit)
int CAT3(__nv_, F, f)(float x) { return F(x); }
int CAT3(__nv_, F, d)(double x) { return F(x); }

#pragma once
int __nv_finitef(float x) { return isfinite(x); }
int __nv_isfinited(double x) { return isfinite(x); }
double __nv_fma(double a, double b, double c) { return fma(a, b, c); }

// Where there are no subnormals, 0 and the least normal numbers are neighbours.
float __nv_nextafterf(float x, float y) {
  float next = nextafter(flushed(x), flushed(y));
  return FLUSHES && as_uint(next) << 1 == 2 ? copysign(FLT_MIN, next) : flushed(next);
}

// These are intrinsics, so that the optimiser still knows them.
float __nv_fabsf(float x) { return FLUSHES ? __nvvm_fabs_ftz_f(x) : fabs(x); }
float __nv_floorf(float x) { return FLUSHES ? __nvvm_floor_ftz_f(x) : floor(x); }
float __nv_ceilf(float x) { return FLUSHES ? __nvvm_ceil_ftz_f(x) : ceil(x); }
float __nv_fminf(float x, float y) { return FLUSHES ? __nvvm_fmin_ftz_f(x, y) : fmin(x, y); }
float __nv_fmaxf(float x, float y) { return FLUSHES ? __nvvm_fmax_ftz_f(x, y) : fmax(x, y); }
float __nv_fmaf(float a, float b, float c) { return FLUSHES ? __nvvm_fma_rn_ftz_f(a, b, c) : fma(a, b, c); }
float __nv_saturatef(float x) { return FLUSHES ? __nvvm_saturate_ftz_f(x) : __nvvm_saturate_f(x); }
