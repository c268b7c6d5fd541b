// tgamma. Negative arguments are reflected: gamma(-a) = pi / (sin(-pi a) a gamma(a)).

#include "approximated.h"
#include "gamma.h"

#pragma each T(float double) N(widths) if(NATIVE)
// sin(pi a) / pi for a >= 0, good to a tenth of an ulp. For a = n + r and z = r^2 it is
// (-1)^n r (1 - z) (1 - 5z/8 + z P(z)).
INLINE TwoWord sinpi_over_pi(Tn a) {
  Tn r = a - round_even(a);
  TwoWord z = two_product(r, r);
  TwoWord series = two_word_mul_add(z.high, (Tn)-0.625f, (Tn)1);
  series = plus_small(series, MAD(z.high, POLYNOMIAL(z.high, sinc_series), -0.625f * z.low));
  TwoWord zeros = product(fast_sum((Tn)1, scaled(z, (Tn)-1)), flip_sign(r, sign_of_half_turn(a)));
  return product(normalized(series), zeros);
}

// gamma(x) from normal 2^-n gamma(t), where t = |x| + 1 and `next` is 1, or t = |x| + 2 and `next` is
// |x| + 1.
INLINE Tn from_shifted_gamma(Tn x, Tn a, TwoWord shifted, Tn n, TwoWord next) {
  TwoWord dividend = shifted;
  TwoWord divisor = product(next, a);
  Mask negative = x < 0;
  if (any_lane(negative)) {
    TwoWord sine = sinpi_over_pi(-x);
    dividend = choose(negative, scaled(next, sine.high == 0 ? (Tn)NOT_A_NUMBER : (Tn)-1), dividend);
    divisor = choose(negative, product(sine, shifted), divisor);
    n = negative ? -n : n;
  }
  return scale_by(rounded_quotient(dividend, divisor, reciprocal(divisor.high)), n);
}

// gamma(a) = gamma(t) / a with t = a + 1, and gamma(t) is Stirling's formula times a ratio near 1.
// The power is t * t^(a - 1/2), because a - 1/2 is exact where a + 1/2 is not.
INLINE Tn one_word_tgamma(Tn x, Tn a) {
  Tn t = a + 1;
  Tn y = a - 0.5f;
  Tn e, m = split_normal(t, &e);
  TwoWord log2_t = extended_log2(m, e, false);
  TwoWord log2_base = two_words(log2_t.high - K(SHORT_LOG2_E_1), log2_t.low - K(SHORT_LOG2_E_2));
  Tn n = round_even(MAD(y, rounded(log2_base), K(GAMMA_OFFSET)));
  // The rounding of t scales the power by about e^(t - 1 - a).
  Tn offset = MAD(t - 1 - a, -K(LOG2_E), K(GAMMA_OFFSET));
  Tn r = MAD(y, log2_base.low, cancelling_mul_add(y, log2_base.high, -n) + offset);
  Tn below = BELOW(a, stirling_ratio);
  if (PRECISE) {
    Tn power = rounded_product(t, MAD(r, POLYNOMIAL(r, precise_exp2_series), 1));
    TwoWord shifted = two_word_mul_add(power, rough_quotient(ABOVE(a, stirling_ratio), below), power);
    return from_shifted_gamma(x, a, shifted, n, two_words((Tn)1, (Tn)0));
  }
  Tn power_below = 1;
  Tn power = BY_TYPE(exp2_near_0(r), fraction_of_exp2(r, 1.0, &power_below));
  Tn above = power * t * (below + ABOVE(a, stirling_ratio));
  below *= power_below;
  Tn dividend = above;
  Tn divisor = a * below;

  Mask negative = x < 0;
  if (any_lane(negative)) {
    Tn sine = sinpi_of_magnitude(-x);
    dividend = negative ? (sine == 0 ? (Tn)NOT_A_NUMBER : -K(PI_1) * below) : dividend;
    divisor = negative ? sine * above : divisor;
    n = negative ? -n : n;
  }
  return scale_by(rough_quotient(dividend, divisor), n);
}

// gamma(a) = e^lgamma(t) / (a (a + 1)) with t = a + 2, all in two words.
INLINE Tn two_word_tgamma(Tn x, Tn a) {
  TwoWord t = fast_two_sum((Tn)2, a);
  Tn e, m = split_normal(t.high, &e);
  TwoWord log_t = extended_log(m, e);
  // What t lost counts by the slope of lgamma, which is about ln(t) - 0.54 / t.
  Tn slope = MAD(crude_reciprocal(t.high), -0.54f, log_t.high);
  TwoWord exponent = plus_small(stirling(t.high, log_t, (T)1), t.low * slope);
  Tn n = round_even(exponent.high * K(LOG2_E));
  TwoWord r = normalized(plus_small(reduce_exp_in_two(exponent.high, n), exponent.low));
  return from_shifted_gamma(x, a, normalized(fast_sum((Tn)1, two_word_expm1(r))), n, fast_two_sum((Tn)1, a));
}

// Stirling's formula, a step or two above |x|. From the limit on, every result overflows or underflows.
// Measured tgamma: precise, the worst of AVX512, AVX2, Generic
//   float: 0.78 ulp at -0x1.117ef4p5; all floats
//   double: 0.74 ulp at -0x1.559490b52248ep7; 10003200 samples
BUILTIN Tn tgamma(Tn x) {
  Tn a = lesser(absolute(x), (Tn)BY_TYPE(45, 186));
  Tn gamma = PRECISE && !VENDOR_ERRS(tgamma, 4) ? two_word_tgamma(x, a) : one_word_tgamma(x, a);
#if N == 1
  // One word would miss the factorials that the type holds.
  if (PRECISE && VENDOR_ERRS(tgamma, 4) && UNLIKELY(x == round_even(x) && x > 0 && x <= BY_TYPE(14, 23))) {
    gamma = 1;
    for (T factor = 2; factor < x; factor++) gamma *= factor;
  }
#endif
  Mask tiny = !(absolute(x) >= TINY);
  IN_RARE_LANES(tiny, gamma, 1 / x);
  return gamma;
}
