// Each inexact function of floats in a pair of doubles, but for its sign. They serve only results that lie
// near the midpoint of two floats or halves, so no argument is special and no result far out of range.

#include "series.h"

#pragma each T(double) N(1)
INLINE TwoWord accurate_exp(T x) { return exp_of(exactly(x)); }
INLINE TwoWord accurate_exp2(T x) { return exp2_of(exactly(x)); }
INLINE TwoWord accurate_exp10(T x) { return exp_of(times(TWO_WORD_K(NATS_PER_DIGIT), x)); }
INLINE TwoWord accurate_expm1(T x) { return plus(accurate_exp(x), (T)-1); }

INLINE TwoWord accurate_log(T x) { return log_of(exactly(x)); }
INLINE TwoWord accurate_log2(T x) { return log2_of(exactly(x)); }
INLINE TwoWord accurate_log10(T x) { return over(accurate_log(x), TWO_WORD_K(NATS_PER_DIGIT)); }
INLINE TwoWord accurate_log1p(T x) { return log_of(two_sum((T)1, x)); }

// (e^x + sign e^-x) / 2.
INLINE TwoWord half_sum_of_powers(T x, T sign) {
  TwoWord power = accurate_exp(x);
  return scaled(plus(power, over(exactly(sign), power)), (T)0.5f);
}
INLINE TwoWord accurate_sinh(T x) { return half_sum_of_powers(x, -1); }
INLINE TwoWord accurate_cosh(T x) { return half_sum_of_powers(x, 1); }
INLINE TwoWord accurate_tanh(T x) {
  TwoWord less_1 = accurate_expm1(2 * x);
  return over(less_1, plus(less_1, (T)2));
}

// The square of a float is exact in double.
INLINE TwoWord accurate_asinh(T x) { return log_of(plus(root_of(two_sum(x * x, (T)1)), absolute(x))); }
INLINE TwoWord accurate_acosh(T x) { return log_of(plus(root_of(two_sum(x * x, (T)-1)), x)); }
INLINE TwoWord accurate_atanh(T x) { return scaled(log_of(over(two_sum((T)1, x), two_sum((T)1, -x))), (T)0.5f); }

// The sine so many quarter turns further on.
INLINE TwoWord shifted_sine(T x, bool in_turns, int quarter_turns) {
  Un quadrant;
  TwoWord r = in_turns ? reduce_half_turns(x, &quadrant) : reduce_radians(x, &quadrant);
  return sine_in_quadrant(r, quadrant + quarter_turns);
}
INLINE TwoWord accurate_sin(T x) { return shifted_sine(x, false, 0); }
INLINE TwoWord accurate_cos(T x) { return shifted_sine(x, false, 1); }
INLINE TwoWord accurate_tan(T x) { return over(accurate_sin(x), accurate_cos(x)); }
INLINE TwoWord accurate_sinpi(T x) { return shifted_sine(x, true, 0); }
INLINE TwoWord accurate_cospi(T x) { return shifted_sine(x, true, 1); }
INLINE TwoWord accurate_tanpi(T x) { return over(accurate_sinpi(x), accurate_cospi(x)); }

INLINE TwoWord accurate_atan2(T y, T x) { return angle_of(exactly(y), exactly(x)); }
INLINE TwoWord accurate_atan(T x) { return accurate_atan2(x, 1); }
INLINE TwoWord accurate_asin(T x) { return angle_of(exactly(x), root_of(two_sum((T)1, -x * x))); }
INLINE TwoWord accurate_acos(T x) { return angle_of(root_of(two_sum((T)1, -x * x)), exactly(x)); }
INLINE TwoWord accurate_atan2pi(T y, T x) { return over(accurate_atan2(y, x), TWO_WORD_K(PI)); }
INLINE TwoWord accurate_atanpi(T x) { return over(accurate_atan(x), TWO_WORD_K(PI)); }
INLINE TwoWord accurate_asinpi(T x) { return over(accurate_asin(x), TWO_WORD_K(PI)); }
INLINE TwoWord accurate_acospi(T x) { return over(accurate_acos(x), TWO_WORD_K(PI)); }

// a^y if that may be a midpoint and is exact in double, and else 0. A midpoint has 25 bits, so unless a is
// a power of 2, y is positive, under 16 (3^16 > 2^25) and a multiple of 1/8 (3^16 > 2^24).
INLINE T exact_power(T a, T y) {
  if (!(y > 0 && y < 16) || round_even(8 * y) != 8 * y) return 0;
  for (; round_even(y) != y; y *= 2) {
    TwoWord s = root_of(exactly(a));
    if (s.low != 0) return 0;
    a = s.high;
  }
  TwoWord power = exactly(1);
  for (; y > 0 && power.low == 0; y--) power = times(power, a);
  return power.low == 0 ? power.high : 0;
}

// The exponent multiplies the logarithm's error, which leaves 2^-90.
INLINE TwoWord accurate_pow(T x, T y) {
  T exact = exact_power(absolute(x), y);
  return exact != 0 ? exactly(exact) : exp2_of(times(accurate_log2(absolute(x)), y));
}
INLINE TwoWord accurate_powr(T x, T y) { return accurate_pow(x, y); }
INLINE TwoWord accurate_pown(T x, T n) { return accurate_pow(x, n); }

// No root is a midpoint, whose powers are too long for a float or too small.
INLINE TwoWord accurate_rootn(T x, T n) { return exp2_of(over(accurate_log2(absolute(x)), exactly(n))); }
INLINE TwoWord accurate_cbrt(T x) { return accurate_rootn(x, 3); }
INLINE TwoWord accurate_rsqrt(T x) { return over(exactly(1), root_of(exactly(x))); }
INLINE TwoWord accurate_hypot(T x, T y) { return root_of(two_sum(x * x, y * y)); }

// From |x| = 4 on, neither erf nor erfc of a negative number is near a midpoint.
INLINE TwoWord accurate_erf(T x) { return erf_by_series(x); }
INLINE TwoWord accurate_erfc(T x) { return x < 4 ? plus(erf_by_series(-x), (T)1) : erfc_by_fraction(x); }

// gamma(x) gamma(1 - x) = pi / sin(pi x).
INLINE TwoWord accurate_lgamma(T x) {
  TwoWord y = log_gamma_of(choose(x > 0, exactly(x), two_sum((T)1, -x)));
  return x > 0 ? y : minus(log_of(over(TWO_WORD_K(PI), magnitude(accurate_sinpi(x)))), y);
}
INLINE TwoWord accurate_tgamma(T x) { return exp_of(accurate_lgamma(x)); }
