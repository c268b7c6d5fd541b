// Lengths of vectors, their reciprocals and rcbrt. Allowed: 2 ulp; the reciprocals keep 1.5 in double, and rcbrt
// in both types.

#include "gen/math/two_word.h"

// The sums of squares whose roots need no scaling.
#define IS_EXTREME(sum) outside(sum, POWER_OF_2(-BIAS + MANTISSA_BITS + 8), POWER_OF_2(BIAS - 4))

// What the includer does to the elements and the root of an extreme sum, the only ones that subnormals affect.
#ifndef AT_THE_EXTREMES
#define AT_THE_EXTREMES(x) (x)
#endif

#pragma each T(float double) N(1)
// y (1 - e)^(-1/2) = y (1 + e/2 + 3e^2/8 + ...), for the e that an estimate leaves.
INLINE T refined_inverse_root(T y, T e) { return MAD(y * e, BITS == 64 ? MAD(e, 0.375f, 0.5f) : (T)0.5f, y); }

// 1 / sqrt(x) within about 1 ulp, for positive normal x.
INLINE T inverse_root(T x) {
  T y = estimate_rsqrt(x);
  return BITS == 32 && !HAS_LOOSE_RSQRT ? y : refined_inverse_root(y, MAD(-x * y, y, 1));
}

// sum + x^2. The low word takes in what the high one loses; that is exact unless the sum more than doubles.
INLINE TwoWord plus_square(TwoWord sum, T x) {
  T high = MAD(x, x, sum.high);
  return two_words(high, sum.low + MAD(x, x, sum.high - high));
}

// The root of a sum that is not extreme, or its reciprocal. It reads the low word only if `is_careful`.
INLINE T root_of_sum(TwoWord sum, bool reciprocal, bool is_careful) {
  T y = estimate_rsqrt(sum.high);
  T s = rounded_product(sum.high, y);
  if (reciprocal) {
    T lost = is_careful ? MAD(sum.low, y, MAD(sum.high, y, -s)) : MAD(sum.high, y, -s);
    return refined_inverse_root(y, MAD(-lost, y, MAD(-s, y, 1)));
  }
  if (BITS == 64) s = MAD(s, MAD(-0.5f * y, s, 0.5f), s);
  T rest = MAD(-s, s, sum.high);
  return MAD(is_careful ? rest + sum.low : rest, 0.5f * y, s);
}

// The power of 2 that brings the elements of an extreme sum into range, and its inverse.
INLINE T scale_for(T sum) { return sum < 1 ? POWER_OF_2(13 * (BIAS + 1) / 16) : POWER_OF_2(-5 * (BIAS + 1) / 8); }
INLINE T inverse_scale_for(T sum) { return from_bits(2 * bits_of((T)1) - bits_of(scale_for(sum))); }

// The length or its reciprocal, from the extreme sum and the scaled one. An infinity outweighs a NaN.
INLINE T rescaled_root(T sum, TwoWord scaled, bool has_infinity, bool reciprocal) {
  T y = AT_THE_EXTREMES(root_of_sum(scaled, reciprocal, true) * (reciprocal ? scale_for(sum) : inverse_scale_for(sum)));
  if (scaled.high == 0) y = reciprocal ? INF : 0;
  return !has_infinity ? y : reciprocal ? 0 : INF;
}

INLINE TwoWord sum_of_squares(CAT(T, 4) v, int count) {
  TwoWord sum = two_product(v.x, v.x);
#pragma unroll
  for (int i = 1; i < count; i++) sum = plus_square(sum, v[i]);
  return sum;
}

// Of the first `count` elements; the others are 0.
INLINE T length_of(CAT(T, 4) v, int count, bool reciprocal) {
  TwoWord sum = sum_of_squares(v, count);
  if (LIKELY(!IS_EXTREME(sum.high))) return root_of_sum(sum, reciprocal, BITS == 64 || (reciprocal && count > 2));
  bool has_infinity = false;
#pragma unroll
  for (int i = 0; i < count; i++) {
    v[i] = AT_THE_EXTREMES(v[i]);
    has_infinity |= absolute(v[i]) == INF;
  }
  return rescaled_root(sum.high, sum_of_squares(v * scale_for(sum.high), count), has_infinity, reciprocal);
}

// r (1 - h)^(-1/3) for h = 1 - |x| r^3, where r comes from float's estimates. A double is first brought
// near 1 by a cube.
SHARED T reciprocal_cbrt(T x) {
  bool is_odd = outside(absolute(x), SMALLEST_NORMAL, INF);
  T a = absolute(x) * (is_odd ? POWER_OF_2(96) : (T)1);
  Un third = BITS == 32 ? 0 : ((TOP_WORD(a) >> 20) * 0x5556 >> 16) - BIAS / 3;
  T r = estimate_exp2(estimate_log2((float)add_to_exponent(a, -3 * third)) * (-1.0f / 3));
  r = add_to_exponent(r, -third);
  T h = MAD(-a * r, r * r, 1);
  T y = MAD(r * h, MAD(h, (T)2 / 9, (T)1 / 3), r);
  if (UNLIKELY(is_odd)) y = is_ordinary(a) ? y * POWER_OF_2(32) : estimate_reciprocal(a);
  return with_sign_of(y, x);
}
