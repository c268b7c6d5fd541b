// lgamma and lgamma_r. Large arguments take Stirling's series. Below, lgamma(1 + u) = u (u - 1) / D,
// which is exact at both zeros, with D nearly a straight line; and for the smallest,
// lgamma(a) = lgamma(1 + a) - ln(a).

#include "approximated.h"
#include "gamma.h"
#include "gamma_sign.h"

#pragma each T(float double) N(widths) if(NATIVE)
// The three ranges part at 5/8 and 8. Within 4 ulp, where OpenCL sets no limit.
INLINE Tn fast_lgamma(Tn a) {
  Mask small = a < 0.625f;
  Mask large = !(a < 8);
  Tn log_a = log(a);
  Tn u = small ? a : a - 1;
  Tn slope = 0.5f + rough_quotient(ABOVE(u, lgamma_ratio), BELOW(u, lgamma_ratio));
  Tn divisor = large ? lesser(a, (Tn)POWER_OF_2(BITS)) : MAD(u, slope, K(LGAMMA_DIVISOR_AT_1));
  Tn q = quotient(large ? (Tn)1 : MAD(u, u - 1, 0), divisor);
  Tn stirling = MAD(a - 0.5f, log_a - 1, MAD(q, POLYNOMIAL(q * q, stirling_series), K(LGAMMA_OFFSET)));
  return large ? stirling : q - WHERE(small, log_a);
}

// They part at 3/4 and 3, and all is in two words.
INLINE Tn precise_lgamma(Tn a) {
  Tn e, m = split(a, &e);
  TwoWord log_a = extended_log(m, e);
  Tn y = LIFT * stirling(a, log_a, (T)(1 / LIFT)).high;
  if (any_lane(a < 3)) {
    Mask small = a < 0.75f;
    Tn u = small ? a : a - 1;
    Tn bend = rough_quotient(ABOVE(u, precise_lgamma_ratio), BELOW(u, precise_lgamma_ratio));
    TwoWord divisor = normalized(plus_small(two_word_mul_add(u, (Tn)0.625f, (Tn)1.75f), bend));
    TwoWord q = quotient(product(fast_two_sum((Tn)-1, u), u), divisor);
    TwoWord near = plus_small(fast_sum(WHERE(small, -log_a.high), q), WHERE(small, -log_a.low));
    y = a < 3 ? rounded(near) : y;
  }
  // At 0 and infinity the exponent is infinite, and the two words are NaN.
  return is_infinity(absolute(e)) ? (Tn)INF : y;
}

// lgamma(-a) = ln(pi / |a sin(pi a)|) - lgamma(a). The difference cancels near the zeros, so only the
// absolute error is small.
OUTLINED Tn reflected_lgamma(Tn a, Tn lgamma_a) {
  Tn sine = absolute(sinpi_of_magnitude(a));
  Tn y = -log(sine * a * K(INVERSE_PI)) - lgamma_a;
  return a < TINY ? lgamma_a : sine > 0 ? y : (Tn)INF;
}

// ln|gamma(x)| by the three ranges above. Below 0 it is reflected.
// Measured lgamma: precise, the worst of AVX512, AVX2, Generic
//   float: 0.63 ulp at 0x1.80542cp-1; all floats
//   float below zero, absolute: 3.18 ulp at -0x1.7c79f4p1
//   double: 0.61 ulp at 0x1.5ec40513f0553p1; 10003200 samples
//   double below zero, absolute: 2.74 ulp at -0x1.4c29db44700eap-2
BUILTIN Tn lgamma(Tn x) {
  Tn y = PRECISE && !VENDOR_ERRS(lgamma, 3.7f) ? precise_lgamma(absolute(x)) : fast_lgamma(absolute(x));
  if (any_lane(x < 0)) y = x < 0 ? reflected_lgamma(-x, y) : y;
  return y;
}

// The same, and the sign of gamma(x).
// Measured lgamma_r: precise, the worst of AVX512, AVX2, Generic
//   float: 0.60 ulp at 0x1.63074ep1; 268435456 samples
//   float below zero, absolute: 3.03 ulp at -0x1.b7018ep-3
//   double: 0.61 ulp at 0x1.5ec40513f0553p1; 633600 samples
//   double below zero, absolute: 2.60 ulp at -0x1.402e9e922fd58p-3
BUILTIN Tn lgamma_r(Tn x, private intn *sign) {
  *sign = sign_of_gamma(x);
  return lgamma(x);
}
