// hypot. Allowed: 4 ulp.

#include "arithmetic.h"

#pragma each T(float double) N(widths) if(NATIVE)
// hypot(x, 0) must be |x|, which an estimated root can miss by an ulp.
#define NEEDS_EXACT_AXES (HAS_ESTIMATES && BITS == 32)

// Scaled by a power of 2 that brings the larger square into range. An infinity outweighs a NaN.
RARE Tn hypot_anywhere(Tn x, Tn y) {
  Tn larger = fmax(absolute(x), absolute(y));
#if PREFERS_ONE_PATH
  intn exponent = exponent_of(larger);
  Tn u = load_exponent(x, -exponent), v = load_exponent(y, -exponent);
  Tn h = load_exponent(root(MAD(u, u, v * v)), exponent);
#else
  T down = POWER_OF_2(-5 * (BIAS + 1) / 8), up = POWER_OF_2(13 * (BIAS + 1) / 16);
  Tn scale = larger > 1 ? (Tn)down : (Tn)up, u = x * scale, v = y * scale;
  Tn h = root(MAD(u, u, v * v)) * (larger > 1 ? (Tn)(1 / down) : (Tn)(1 / up));
#endif
  if (NEEDS_EXACT_AXES) h = u * v == 0 ? larger : h;
  return !FINITE_ONLY && is_infinity(larger) ? larger : h;
}

BUILTIN Tn hypot(Tn x, Tn y) {
  if (PREFERS_ONE_PATH) return hypot_anywhere(x, y);
  Tn sum = MAD(x, x, y * y), h = root(sum);
  if (NEEDS_EXACT_AXES) h = x * y == 0 ? absolute(x + y) : h;
  Mask extreme = outside(sum, POWER_OF_2(-BIAS + MANTISSA_BITS + 8), INF);
  if (UNLIKELY(any_lane(extreme))) {
    // One NaN, which needs no scaling, should not slow a whole vector.
    if (N > 1) extreme &= sum == sum || is_infinity(absolute(x)) || is_infinity(absolute(y));
    if (N == 1 || UNLIKELY(any_lane(extreme))) h = extreme ? hypot_anywhere(x, y) : h;
  }
  return h;
}
