// erfcx (allowed: 4.5 ulp), erfinv (2.5 in float, 5.5 in double), erfcinv (4.5, 6.5), the normal
// distribution (5.5) and its inverse (5.5, 8.5).

#include "gen/math/exp.h"
#include "gen/math/fits/statistics.h"

#pragma each T(float double) N(1)
// erfcx(-a) = 2 e^(a^2) - erfcx(a), with the square's rounding error put back.
SHARED T scaled_erfc(T x) {
  T a = absolute(x);
  T bounded = lesser(a, POWER_OF_2(BITS));
  // (a - 3) / (a + 3), in the form that is exact near 0, where the series is steep.
  T t = MAD(quotient(bounded, bounded + 3), 2, -1);
  // The divisor has two words. It is lowered, since the reciprocal of a huge one would be flushed.
  T high = MAD(a, 1 / LIFT, 0.5f / LIFT);
  TwoWord divisor = two_words(high, MAD(a, 1 / LIFT, 0.5f / LIFT - high));
  TwoWord dividend = fast_two_sum((T)0.5f, POLYNOMIAL(t, erfcx_series));
  T y = rounded_quotient(dividend, divisor, reciprocal(high)) * (1 / LIFT);
  if (a == INF) y = 0;
  if (x < 0) {
    // Just past this bound the result overflows, and 2^n does not yet.
    bounded = lesser(a, (T)BY_TYPE(9.39f, 26.633));
    TwoWord z = two_product(bounded, bounded);
    Un twos;
    T r = reduce_exp(z.high, nearest(z.high, K(LOG2_E), &twos)) + z.low;
    T scale = power_of_2(twos, 0);
    y = 2 * MAD(scale, MAD(r * r, POLYNOMIAL(r, expm1_series), r), MAD(y, -0.5f, scale));
  }
  return x == 0 ? 1 : y;
}

// erfc(u) / 2 for u = -x / sqrt(2). Far out, erfc(u + d) = erfc(u) (1 - 2ud).
SHARED T normal_cdf(T x) {
  x = at_least(at_most(x, 64), -64);
  T u = -x * K(SQRT_HALF_1);
  T d = MAD(-x, K(SQRT_HALF_2), MAD(-x, K(SQRT_HALF_1), -u));
  T tail = erfc(u);
  // Where the half underflows, the correction alone would give -0.
  return absolute(MAD(tail, -greater(u, (T)0) * d, 0.5f * tail));
}

// erfinv(a) for a >= 0, where w = -ln(1 - a^2) is not small. It approaches sqrt(w).
INLINE T far_inverse_erf(T a, T w) {
  T s = root(w);
  T t = s - 2.5f;
  T rest = rough_quotient(ABOVE(t, erfinv_tail), BELOW(t, erfinv_tail));
  if (BITS == 32) rest = MAD(MAD(-s, s, w), 0.5f * crude_reciprocal(s), rest);
  return w == INF ? w : MAD(a, s, a * rest);
}

// erfinv(x), given 1 - x^2 without cancellation.
#if BITS == 32
SHARED T inverse_erf(T x, T gap) {
  T a = absolute(x);
  if (!(gap >= 0x1p-8f)) return with_sign_of(far_inverse_erf(a, -log(gap)), x);
  // Where the estimate has only an absolute bound, it takes the mantissa alone.
  T exponent = from_bits(bits_of(gap) >> MANTISSA_BITS | bits_of(POWER_OF_2(MANTISSA_BITS))) - (POWER_OF_2(MANTISSA_BITS) + BIAS);
  T mantissa = from_bits((bits_of(gap) & MANTISSA_MASK) | bits_of((T)1));
  T w = HAS_ACCURATE_LOG2 ? estimate_log2(gap) : estimate_log2(mantissa) + exponent;
  return with_sign_of(MAD(a, POLYNOMIAL(w, erfinv_series), a), x);
}
#else
SHARED T inverse_erf(T x, T gap) {
  T w = -log(gap);
  if (!(w < 6.25f)) return with_sign_of(far_inverse_erf(absolute(x), w), x);
  return x * MAD(w, rough_quotient(ABOVE(w, erfinv_centre), BELOW(w, erfinv_centre)), K(ERFINV_SLOPE));
}
#endif

INLINE T inverse_erf(T x) { return inverse_erf(x, MAD(-x, x, 1)); }
INLINE T inverse_erfc(T y) { return inverse_erf(1 - y, y * (2 - y)); }
INLINE T inverse_normal_cdf(T p) { return MAD(inverse_erfc(2 * p), -2 * K(SQRT_HALF_1), 0); }
