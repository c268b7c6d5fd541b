// The functions that all others are made of, in pairs of doubles, by their plain series. Each is good to
// 2^-98, and the circular ones to 2^-75. They run for one argument in 50,000, so they are short and not fast.

#include "double_double.h"
#include "gen/math/gamma.h"
#include "gen/math/radians.h"

#pragma each T(double) N(1)
// 2^t for |t| < 1000, exactly if t is whole. e^r = 1 + r (1 + r/2 (1 + r/3 ...)).
OUTLINED TwoWord exp2_of(TwoWord t) {
  Un low_bits;
  T n = nearest(t.high, &low_bits);
  TwoWord r = times(plus(t, -n), TWO_WORD_K(NATS_PER_BIT));
  TwoWord sum = exactly(1);
  for (int k = 23; k > 0; k--) sum = plus(times(sum, times(r, inverse_of(k))), (T)1);
  return scaled(sum, power_of_2(low_bits, 0));
}

INLINE TwoWord exp_of(TwoWord x) { return exp2_of(over(x, TWO_WORD_K(NATS_PER_BIT))); }

// s (1 + z/3 + z^2/5 + ...) for |z| < 0.04: atanh(s) if z is s^2, and atan(s) if it is -s^2.
OUTLINED TwoWord odd_series(TwoWord s, TwoWord z) {
  TwoWord sum = exactly(0);
  for (int k = 43; k > 0; k -= 2) sum = plus(times(sum, z), inverse_of(k));
  return times(s, sum);
}

// log2(x) for x > 0, exactly at the powers of 2. ln(m) = 2 atanh((m - 1) / (m + 1)).
OUTLINED TwoWord log2_of(TwoWord x) {
  T e;
  TwoWord m = scaled(x, split_normal(x.high, &e) / x.high);
  TwoWord s = over(plus(m, (T)-1), plus(m, (T)1));
  return plus(over(scaled(odd_series(s, times(s, s)), (T)2), TWO_WORD_K(NATS_PER_BIT)), e);
}

INLINE TwoWord log_of(TwoWord x) { return times(log2_of(x), TWO_WORD_K(NATS_PER_BIT)); }

// sin(n pi / 2 + r) but for its sign, for |r| < 0.8 and the n in the low bits.
OUTLINED TwoWord sine_in_quadrant(TwoWord r, Un quadrant) {
  bool is_cosine = is_odd(quadrant);
  TwoWord z = times(r, negated(r));
  TwoWord sum = exactly(1);
  for (int k = 27 - is_cosine; k > 1; k -= 2) sum = plus(times(sum, times(z, inverse_of(k * (k - 1)))), (T)1);
  return is_cosine ? sum : times(r, sum);
}

// The r and the n in |x| = n pi / 2 + r, and in |x| pi = n pi / 2 + r.
INLINE TwoWord reduce_radians(T x, private Un *quadrant) {
  TwoWord r = reduce_any_to_octants(absolute(x), false, quadrant);
  return two_sum(r.high, r.low);
}
INLINE TwoWord reduce_half_turns(T x, private Un *quadrant) {
  T in_turn = less_whole_turns(absolute(x));
  return times(TWO_WORD_K(PI), in_turn - 0.5f * nearest(in_turn, (T)2, quadrant));
}

// |atan2(y, x)|. Two steps of atan(t) = 2 atan(t / (1 + sqrt(1 + t^2))) leave a slope under 1/5.
OUTLINED TwoWord angle_of(TwoWord y, TwoWord x) {
  bool is_steep = absolute(y.high) > absolute(x.high);
  TwoWord t = magnitude(over(choose(is_steep, x, y), choose(is_steep, y, x)));
  for (int step = 0; step < 2; step++) t = over(t, plus(root_of(plus(times(t, t), (T)1)), (T)1));
  TwoWord angle = scaled(odd_series(t, times(t, negated(t))), (T)4);
  if (is_steep) angle = minus(scaled(TWO_WORD_K(PI), (T)0.5f), angle);
  return has_sign(x.high) ? minus(TWO_WORD_K(PI), angle) : angle;
}

// e^(-a^2) / sqrt(pi), for an a whose square is exact.
INLINE TwoWord gaussian(T a) { return over(exp_of(exactly(-a * a)), root_of(TWO_WORD_K(PI))); }

// erf(a) for |a| <= 4 is 2a gaussian(a) (1 + 2a^2/3 (1 + 2a^2/5 (1 + ...))), which has no cancellation.
OUTLINED TwoWord erf_by_series(T a) {
  TwoWord sum = exactly(1);
  for (int k = 221; k > 1; k -= 2) sum = plus(times(sum, times(inverse_of(k), 2 * a * a)), (T)1);
  return times(times(sum, 2 * a), gaussian(a));
}

// erfc(a) for a >= 4 is gaussian(a) / (a + (1/2) / (a + (2/2) / (a + ...))), Laplace's continued fraction.
OUTLINED TwoWord erfc_by_fraction(T a) {
  TwoWord divisor = exactly(a);
  for (int k = 64; k > 0; k--) divisor = plus(over(exactly(0.5f * k), divisor), a);
  return over(gaussian(a), divisor);
}

// lgamma(t) for t > 0, to 2^-90 in absolute terms near its zeros. gamma(t) = gamma(t + 1) / t takes t to
// 32, where Stirling's series serves.
OUTLINED TwoWord log_gamma_of(TwoWord t) {
  TwoWord steps = exactly(1);
  for (; t.high < 32; t = plus(t, (T)1)) steps = times(steps, t);
  TwoWord z = over(exactly(1), times(t, t));
  TwoWord sum = exactly(0);
  for (int k = sizeof(stirling_terms) / sizeof(T) - 2; k >= 0; k -= 2) {
    sum = plus(times(sum, z), two_words(stirling_terms[k], stirling_terms[k + 1]));
  }
  TwoWord most = plus(times(plus(t, (T)-0.5f), plus(log_of(t), (T)-1)), TWO_WORD_K(LGAMMA_OFFSET));
  return minus(plus(most, over(sum, t)), log_of(steps));
}
