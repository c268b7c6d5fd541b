// The native_ and half_ functions. On GPUs the native ones are the hardware's estimates. Elsewhere,
// and for half_, Fast's functions are about as short as those could be, but for reciprocals.

#pragma only !REPRODUCIBLE
#define LACKS_double
#include "fast_copies.h"
#include "exp.cl"
#include "log.cl"
#include "pow.cl"
#include "sin.cl"
#include "sqrt.cl"
#include "rsqrt.cl"
#include "tan.cl"
#include "spread.h"
#undef BUILTIN
#define BUILTIN EXPORTED

#pragma each F(unary&reduced&!rsqrt) T(float) N(widths) if(NATIVE)
BUILTIN Tn CAT(half_, F)(Tn x) { return F(x); }

#pragma each F(unary&reduced&!rsqrt) T(float) N(vectors) if(!NATIVE)
SPREAD_1(T, CAT(half_, F), T)

#pragma each F(unary&reduced&!rsqrt) T(float) N(widths) if(!HAS_ESTIMATES)
BUILTIN Tn CAT(native_, F)(Tn x) { return CAT(half_, F)(x); }

#pragma each T(float) N(widths)
#if NATIVE
BUILTIN Tn half_powr(Tn x, Tn y) { return powr(x, y); }
#else
SPREAD_2(T, half_powr, T, T)
#endif
BUILTIN Tn native_powr(Tn x, Tn y) { return native_exp2(y * native_log2(x)); }

#pragma each T(float) N(widths) if(NATIVE)
#if HAS_COARSE_ESTIMATES
BUILTIN Tn half_recip(Tn x) { return coarse_reciprocal(x); }
BUILTIN Tn half_rsqrt(Tn x) { return coarse_rsqrt(x); }

// Newton's step. Its factor is NaN or -infinity where the estimate is 0 or infinite.
INLINE Tn refined(Tn estimate, Tn factor) { return estimate * greater(factor, (Tn)0.5f); }
BUILTIN Tn native_recip(Tn x) {
  Tn y = half_recip(x);
  return refined(y, MAD(-x, y, 2));
}
BUILTIN Tn native_rsqrt(Tn x) {
  Tn y = half_rsqrt(x);
  return refined(y, MAD(x * y, -0.5f * y, 1.5f));
}
#else
BUILTIN Tn half_recip(Tn x) { return native_recip(x); }
BUILTIN Tn half_rsqrt(Tn x) { return native_rsqrt(x); }
BUILTIN Tn native_recip(Tn x) { return reciprocal(x); }
#if HAS_ESTIMATES
BUILTIN Tn native_rsqrt(Tn x) { return estimate_rsqrt(x); }
#else
BUILTIN Tn native_rsqrt(Tn x) { return rsqrt(x); }
#endif
#endif

BUILTIN Tn native_divide(Tn x, Tn y) { return HAS_ESTIMATES || HAS_COARSE_ESTIMATES ? x * native_recip(y) : x / y; }

BUILTIN Tn half_divide(Tn x, Tn y) {
  if (!HAS_ESTIMATES && !HAS_COARSE_ESTIMATES) return x / y;
#if HAS_DISSECTION
  return x * fine_reciprocal(y);
#endif
  // The reciprocal of a huge y would be flushed.
  Tn scale = absolute(y) > 0x1p96f ? (Tn)0x1p-32f : (Tn)1;
  return x * half_recip(y * scale) * scale;
}

#pragma each KIND(half_ native_) T(float) N(vectors) if(!NATIVE)
SPREAD_1(T, CAT(KIND, recip), T)
SPREAD_1(T, CAT(KIND, rsqrt), T)
SPREAD_2(T, CAT(KIND, divide), T, T)

#pragma each T(float) N(1) if(HAS_ESTIMATES)
BUILTIN T native_sqrt(T x) { return estimate_sqrt(x); }
BUILTIN T native_sin(T x) { return estimate_sin(x); }
BUILTIN T native_cos(T x) { return estimate_cos(x); }
BUILTIN T native_tan(T x) { return estimate_sin(x) * estimate_reciprocal(estimate_cos(x)); }
BUILTIN T native_exp2(T x) { return estimate_exp2(x); }
BUILTIN T native_exp(T x) { return estimate_exp2(x * K(LOG2_E)); }
BUILTIN T native_exp10(T x) { return estimate_exp2(x * K(LOG2_10)); }
BUILTIN T native_log2(T x) { return estimate_log2(x); }
BUILTIN T native_log(T x) { return estimate_log2(x) * K(LN_2); }
BUILTIN T native_log10(T x) { return estimate_log2(x) * K(LOG10_2); }

#pragma each F(unary&reduced&!rsqrt) T(float) N(vectors) if(HAS_ESTIMATES)
SPREAD_1(T, CAT(native_, F), T)
