// cbrt, by way of its reciprocal, which needs no division.

#include "approximated.h"
#include "cbrt.h"
#include "gen/math/fits/tables.h"

#pragma each T(float double) N(widths) if(NATIVE)
// With y = x r^2 and h = 1 - y r, the root is y (1 - h)^(-2/3), and h takes in two thirds of y's own
// roundings. Precise has only one of those, since its r is so short that the square is exact.
INLINE Tn scaled_cbrt(Tn x, Tn scale) {
  Tn r = inverse_cbrt(absolute(x));
  if (PRECISE) r = leading_half(r);
  Tn y = PRECISE ? x * (r * r) : x * r * r;
  Tn h = PRECISE ? cancelling_mul_add(-absolute(y), r, (Tn)1) : MAD(-absolute(y), r, 1);
  y *= scale;
  return MAD(y * h, BITS == 32 && !PRECISE ? (Tn)((T)2 / 3) : MAD(h, (T)5 / 9, (T)2 / 3), y);
}
INLINE Tn normal_cbrt(Tn x) { return scaled_cbrt(x, (Tn)1); }

#if HAS_DISSECTION && BITS == 32
// cbrt(2^e m) = 2^floor(e / 3) * 2^((e mod 3) / 3) * cbrt(m). The exponents of 0, infinity and NaN give their results.
INLINE Tn tabled_cbrt(Tn x) {
  Tn e = binary_exponent(x);
  Tn z = significand(absolute(x)) - 1;
  Tn root = table_entry(K(cbrt_table), bits_of(MAD(e, 1.0f / 3, SHIFTER / TABLE_LENGTH)));
  Tn y = MAD(root * z, HORNER(z, tabled_cbrt_series), root);
  return with_sign_of(scale_by(y, MAD(e, 1.0f / 3, 1.0f / 6)), x);
}
#endif

// cbrt(x) = x r^2, for r near |x|^(-1/3), and one correction. Subnormals are scaled by a cube first.
// Measured cbrt: precise, the worst of AVX512, AVX2, Generic
//   float: 0.69 ulp at 0x1.a074a8p-127; all floats; backward steps: 146
//   double: 0.83 ulp at 0x1.ffffff8ffae5p-1; 10003200 samples
BUILTIN Tn cbrt(Tn x) {
#if HAS_DISSECTION && BITS == 32
  if (!PRECISE) return tabled_cbrt(x);
#endif
  Mask odd = is_abnormal(x);
#if HAS_ACCURATE_EXP2 && HAS_SCALING
  Tn y = normal_cbrt(x); // The hardware's mantissa and exponent take subnormals too.
  y = is_ordinary(x) ? y : x;
#elif SCALES_TO_FLOAT
  int third = mul24(exponent_of(x), 0x5555) >> 16;
  Tn y = load_exponent(normal_cbrt(load_exponent(x, mul24(third, -3))), third);
  y = is_ordinary(x) ? y : x;
#elif VECTOR_BITS
  if (LIKELY(!any_lane(odd))) return normal_cbrt(x);
#if HAS_DISSECTION
  // Zeros and NaNs pass through.
  Tn y = scaled_cbrt(odd ? scale_by(x, (Tn)96) : x, odd ? (Tn)POWER_OF_2(-32) : (Tn)1);
  IN_RARE_LANES(is_infinity(absolute(x)), y, x);
#else
  Tn y = normal_cbrt(odd ? x * POWER_OF_2(96) : x);
  y = odd ? (is_ordinary(x) ? y * POWER_OF_2(-32) : x) : y;
#endif
#else
  Tn y = normal_cbrt(odd ? x * POWER_OF_2(96) : x);
  IN_RARE_LANES(odd, y, is_ordinary(x) ? y * POWER_OF_2(-32) : x);
#endif
  return y;
}
