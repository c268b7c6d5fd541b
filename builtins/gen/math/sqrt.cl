// sqrt, rsqrt and hypot.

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
    s = a == 0 || a == INF ? a : s;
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

// hypot(x, 0) must be |x|, which an estimated root can miss by an ulp.
INLINE Tn root_of_squares(Tn x, Tn y, Tn sum) {
  Tn h = root(sum);
  if (HAS_ESTIMATES && BITS == 32) h = x * y == 0 ? absolute(x + y) : h;
  return h;
}

// Scaled by a power of 2 that brings the larger square into range.
RARE Tn hypot_of_extremes(Tn x, Tn y) {
  Tn a = absolute(x), b = absolute(y);
  Mask large = a > 1 || b > 1;
  T down = POWER_OF_2(-5 * (BIAS + 1) / 8), up = POWER_OF_2(13 * (BIAS + 1) / 16);
  Tn scale = large ? (Tn)down : (Tn)up, u = a * scale, v = b * scale;
  Tn h = root_of_squares(u, v, MAD(u, u, v * v)) * (large ? (Tn)(1 / down) : (Tn)(1 / up));
  return !FINITE_ONLY && (a == INF || b == INF) ? (Tn)INF : h;
}

// Allowed: 4 ulp.
BUILTIN Tn hypot(Tn x, Tn y) {
  Tn sum = MAD(x, x, y * y), h = root_of_squares(x, y, sum);
  Mask extreme = outside(sum, POWER_OF_2(-BIAS + MANTISSA_BITS + 8), INF);
  IN_RARE_LANES(extreme, h, hypot_of_extremes(x, y));
  return h;
}
