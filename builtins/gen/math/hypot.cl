// hypot.

#include "approximated.h"
#include "arithmetic.h"

#pragma each T(float double) N(widths) if(NATIVE)
// sqrt(x^2 + y^2) for a *sum of the squares that is well scaled or 0. Precise ends in Newton's step, on a
// residual that lacks only the sum's own rounding, which is worth at most 0.36 ulp of the root.
INLINE Tn root_of_squares(Tn x, Tn y, private Tn *sum) {
  Tn square = PRECISE ? rounded_product(y, y) : y * y;
  *sum = MAD(x, x, square);
  // Fast needs the step only after an estimate, which could miss hypot(x, 0) = |x|.
  if (!PRECISE && !HAS_DISSECTION && !(BITS == 32 && HAS_ESTIMATES)) return root(*sum);
  Tn half_inverse, h = root_to_refine(*sum, &half_inverse);
#if FUSED
  Tn residual = MAD(-h, h, *sum);
  if (PRECISE) residual += MAD(y, y, -square);
#else
  // larger^2 - h^2 = d (2 larger - d), and the difference d is exact.
  Tn larger = greater(absolute(x), absolute(y));
  Tn smaller = lesser(absolute(x), absolute(y));
  Tn d = larger - h;
  Tn residual = MAD(d + d, larger, smaller * smaller) - d * d;
#endif
  return MAD(residual, half_inverse, h);
}

// Scaled by a power of 2 that brings the larger square into range. An infinity outweighs a NaN.
RARE Tn hypot_anywhere(Tn x, Tn y) {
  Tn larger = fmax(absolute(x), absolute(y));
  Tn sum;
#if PREFERS_ONE_PATH
  intn exponent = exponent_of(larger);
  Tn h = load_exponent(root_of_squares(load_exponent(x, -exponent), load_exponent(y, -exponent), &sum), exponent);
#else
  T down = POWER_OF_2(-5 * (BIAS + 1) / 8);
  T up = POWER_OF_2(13 * (BIAS + 1) / 16);
  Tn scale = larger > 1 ? (Tn)down : (Tn)up;
  Tn h = root_of_squares(x * scale, y * scale, &sum) * (larger > 1 ? (Tn)(1 / down) : (Tn)(1 / up));
#endif
  return !FINITE_ONLY && is_infinity(larger) ? larger : h;
}

#if HAS_DISSECTION
// Scaling is so cheap here that it stays in line. A NaN passes through either path.
INLINE Tn hypot_by_dissection(Tn x, Tn y) {
  Tn sum;
  Tn larger = larger_magnitude(x, y);
  if (LIKELY(!any_lane(outside(larger, POWER_OF_2((-BIAS + MANTISSA_BITS + 8) / 2), POWER_OF_2(BIAS / 2))))) {
    return root_of_squares(x, y, &sum);
  }
  Tn exponent = binary_exponent(larger);
  // So small a side no longer counts, and a smaller one would be slow to underflow.
  Tn least = small_product(larger, (Tn)POWER_OF_2(-BITS));
  Tn a = scale_by(greater(least, absolute(x)), -exponent);
  Tn b = scale_by(greater(least, absolute(y)), -exponent);
  Tn h = scale_by(root_of_squares(a, b, &sum), exponent);
  h = larger == 0 ? absolute(x * y) : h;
  return is_infinity(absolute(x)) | is_infinity(absolute(y)) ? (Tn)INF : h;
}
#endif

// sqrt(x^2 + y^2) as it stands, unless the sum is near underflow or overflow.
// Measured hypot: precise, the worst of AVX512, AVX2, Generic
//   float: 0.94 ulp at 0x1.effdcp-128, -0x1.07fb44p-127; 10003200 samples
//   double: 0.93 ulp at 0x1.5d5b161ae291cp-1023, -0x1.d7bb7c4585c6p-1025; 10003200 samples
BUILTIN Tn hypot(Tn x, Tn y) {
#if HAS_DISSECTION
  return hypot_by_dissection(x, y);
#endif
  if (PREFERS_ONE_PATH) return hypot_anywhere(x, y);
  Tn sum, h = root_of_squares(x, y, &sum);
  Mask extreme = outside(sum, POWER_OF_2(-BIAS + MANTISSA_BITS + 8), POWER_OF_2(BIAS));
  if (UNLIKELY(any_lane(extreme))) {
    // One NaN, which needs no scaling, should not slow a whole vector.
    if (N > 1) extreme &= sum == sum || is_infinity(absolute(x)) || is_infinity(absolute(y));
    if (N == 1 || UNLIKELY(any_lane(extreme))) h = extreme ? hypot_anywhere(x, y) : h;
  }
  return h;
}
