// Math in half, through Fast's float. That one's error is a small fraction of a half's ulp, so each result
// is within little more than half an ulp, and representable results are exact.

#pragma only defined(HAS_FP16)
#include "gen/unfused.h"
#define LACKS_double
#include "fast_copies.h"
#include "asin.cl"
#include "asinh.cl"
#include "atan.cl"
#include "cbrt.cl"
#include "erf.cl"
#include "erfc.cl"
#include "exp.cl"
#include "hyperbolic.cl"
#include "hypot.cl"
#include "log.cl"
#include "pow.cl"
#include "sin.cl"
#include "sinpi.cl"
#include "tan.cl"
#include "lgamma.cl"
#include "tgamma.cl"
#undef BUILTIN
#define BUILTIN EXPORTED

#pragma each T(half)
INLINE half narrowed(float x) { return (half)unfused(x); }

#pragma each F(unary&inexact) T(half) if(!REPRODUCIBLE)
BUILTIN half F(half x) { return narrowed(F((float)x)); }

#pragma each F(binary&inexact) T(half) if(!REPRODUCIBLE)
BUILTIN half F(half x, half y) { return narrowed(F((float)x, (float)y)); }

#pragma each F(with_int&inexact) T(half) if(!REPRODUCIBLE)
BUILTIN half F(half x, int n) { return narrowed(F((float)x, n)); }

#pragma each F(binary&via_float&!inexact) T(half)
BUILTIN half F(half x, half y) { return narrowed(F((float)x, (float)y)); }

#pragma each F(to_int&via_float) T(half)
BUILTIN int F(half x) { return F((float)x); }

#pragma each F(binary_stores_int&via_float) T(half)
BUILTIN half F(half x, half y, private int *out) { return narrowed(F((float)x, (float)y, out)); }

#pragma each T(half)
// Correctly rounded, as ROCm's is. Tuckerman's test mends the ties that float's last bit decides.
BUILTIN half sqrt(half x) {
  half s = narrowed(sqrt((float)x));
  half below = AS(half, (ushort)(as_ushort(s) - 1));
  half above = AS(half, (ushort)(as_ushort(s) + 1));
  return (float)s * above < x ? above : (float)s * below >= x && x < INFINITY ? below : s;
}

BUILTIN half logb(half x) { return narrowed(logb((float)x)); }
BUILTIN half frexp(half x, private int *exponent) { return narrowed(frexp((float)x, exponent)); }

// The product is exact in float, and 2^64 takes any half out of range.
BUILTIN half ldexp(half x, int n) { return narrowed((float)x * as_float((clamp(n, -64, 64) + 127) << 23)); }

BUILTIN half sincos(half x, private half *cosine) {
  *cosine = cos(x);
  return sin(x);
}

BUILTIN half lgamma_r(half x, private int *sign) {
  lgamma_r((float)x, sign);
  return lgamma(x);
}
