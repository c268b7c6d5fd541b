// tgamma (allowed: 16 ulp) and lgamma. Negative arguments are reflected:
// gamma(-a) = pi / (sin(-pi a) a gamma(a)).

#include "pow.h"
#include "sinpi.h"
#include "gen/math/fits/gamma.h"

#pragma each T(float double) N(widths) if(NATIVE)
// Below this, gamma(x) is 1 / x.
#define TINY POWER_OF_2(-MANTISSA_BITS - 3)

// gamma(a) = gamma(t) / a with t = a + 1, and gamma(t) is Stirling's formula times a ratio near 1.
// The power is t * t^(a - 1/2), because a - 1/2 is exact where a + 1/2 is not.
BUILTIN Tn tgamma(Tn x) {
  Tn a = lesser(absolute(x), (Tn)BY_TYPE(45, 186)), t = a + 1, y = a - 0.5f;
  Tn e, m = split_normal(t, &e), low, high = extended_log2(m, e, false, &low);
  high -= K(SHORT_LOG2_E_1);
  low -= K(SHORT_LOG2_E_2);
  Tn n = round_even(MAD(y, high + low, K(GAMMA_OFFSET)));
  // The rounding of t scales the power by about e^(t - 1 - a).
  Tn offset = MAD(t - 1 - a, -K(LOG2_E), K(GAMMA_OFFSET));
  Tn r = MAD(y, low, cancelling_mul_add(y, high, -n) + offset);
  Tn power_below = 1, power = BY_TYPE(exp2_near_0(r), fraction_of_exp2(r, 1.0, &power_below));
  Tn below = BELOW(a, stirling_ratio), above = power * t * (below + ABOVE(a, stirling_ratio));
  below *= power_below;
  Tn dividend = above, divisor = a * below;

  Mask negative = x < 0;
  if (any_lane(negative)) {
    Tn sine = sinpi_of_magnitude(-x);
    dividend = negative ? (sine == 0 ? (Tn)NOT_A_NUMBER : -K(PI_1) * below) : dividend;
    divisor = negative ? sine * above : divisor;
    n = negative ? -n : n;
  }
  Tn gamma = scale_by(rough_quotient(dividend, divisor), n);
  Mask tiny = !(absolute(x) >= TINY);
  IN_RARE_LANES(tiny, gamma, 1 / x);
  return gamma;
}

// From 8 on, Stirling's series. Below, lgamma(1 + u) = u (u - 1) / D, which is exact at both zeros,
// with D nearly a straight line; and under 1/2, lgamma(a) = lgamma(1 + a) - ln(a).
INLINE Tn lgamma_of_magnitude(Tn a) {
  Mask small = a < 0.5f, large = !(a < 8);
  Tn log_a = log(a), u = small ? a : a - 1;
  Tn slope = 0.5f + rough_quotient(ABOVE(u, lgamma_ratio), BELOW(u, lgamma_ratio));
  Tn divisor = large ? lesser(a, (Tn)POWER_OF_2(BITS)) : MAD(u, slope, K(LGAMMA_DIVISOR_AT_1));
  Tn q = quotient(large ? (Tn)1 : MAD(u, u - 1, 0), divisor);
  Tn stirling = MAD(a - 0.5f, log_a - 1, MAD(q, POLYNOMIAL(q * q, stirling_series), K(LGAMMA_OFFSET)));
  return large ? stirling : q - (small ? log_a : (Tn)0);
}

// lgamma(-a) from lgamma(a). The difference cancels near the zeros, so only the absolute error is small.
OUTLINED Tn reflected_lgamma(Tn a, Tn lgamma_a) {
  Tn sine = absolute(sinpi_of_magnitude(a)), y = -log(sine * a * K(INVERSE_PI)) - lgamma_a;
  return a < TINY ? lgamma_a : sine > 0 ? y : (Tn)INF;
}

// Within 4 ulp for positive x, where OpenCL sets no limit.
BUILTIN Tn lgamma(Tn x) {
  Tn y = lgamma_of_magnitude(absolute(x));
  if (any_lane(x < 0)) y = x < 0 ? reflected_lgamma(-x, y) : y;
  return y;
}

// gamma(x) is negative where floor(x) is odd. The sign is 0 at the poles.
BUILTIN Tn lgamma_r(Tn x, private intn *sign) {
  Tn whole = round_down(x), half_whole = 0.5f * whole;
  Tn left = whole == x ? (Tn)0 : round_down(half_whole) != half_whole ? (Tn)-1 : (Tn)1;
  *sign = CONVERT(intn, x <= 0 ? left : (Tn)1);
  return lgamma(x);
}
