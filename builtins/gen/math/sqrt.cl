// sqrt and rsqrt.

#include "arithmetic.h"

#pragma each T(float double) N(widths) if(NATIVE)
// An even exponent that makes subnormals well scaled.
#define LIFT (4 * (MANTISSA_BITS + 3))

#if HAS_EXACT_SQRT
BUILTIN Tn sqrt(Tn x) { return llvm_sqrt(x); }
#else
// Allowed: 3 ulp in float unless correct rounding is asked for, and correct rounding in double.
BUILTIN Tn sqrt(Tn x) {
  Mask small = x < WELL_SCALED_LOW;
  Tn a = x * (small ? (Tn)POWER_OF_2(LIFT) : (Tn)1), s = root(a);
  if (BITS == 64 || ROUNDS_SQRT_CORRECTLY) {
    // Tuckerman's test: s is the rounded root if and only if s * below < a <= s * above.
    Tn below = from_bits(bits_of(s) - 1), above = from_bits(bits_of(s) + 1);
    s = llvm_fma(-above, s, a) > 0 ? above : llvm_fma(-below, s, a) <= 0 ? below : s;
    s = a == 0 || is_infinity(a) ? a : s;
  }
  return s * (small ? (Tn)POWER_OF_2(-LIFT / 2) : (Tn)1);
}
#endif

// Allowed: 2 ulp.
BUILTIN Tn rsqrt(Tn x) {
#if HAS_ESTIMATES
  Mask small = x < SMALLEST_NORMAL;
  Tn a = x * (small ? (Tn)POWER_OF_2(LIFT) : (Tn)1), y = estimate_rsqrt(a);
  if (BITS == 64) {
    Tn e = MAD(-a * y, y, 1); // (1 - e)^-1/2 = 1 + e/2 + 3e^2/8 + ...
    y = is_ordinary(y) ? MAD(y * e, MAD(e, 0.375f, 0.5f), y) : y;
  }
  return y * (small ? (Tn)POWER_OF_2(LIFT / 2) : (Tn)1);
#else
  return 1 / root(x);
#endif
}
