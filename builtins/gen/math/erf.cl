// erf and erfc, each as one rational function. Allowed: 16 ulp.

#include "exp.h"
#include "gen/math/fits/erf.h"

#pragma each T(float double) N(widths) if(NATIVE)
// Past the fit the ratio stays put while x grows, so the product leaves [-1, 1] and is held there.
BUILTIN Tn erf(Tn x) {
  Tn z = lesser(x * x, (Tn)BY_TYPE(15, 34.5f));
  return at_least(at_most(x * rough_quotient(ABOVE(z, erf_ratio), BELOW(z, erf_ratio)), 1), -1);
}

// e^(-a^2) times a slowly falling ratio. The square is never rounded before it is reduced.
BUILTIN Tn erfc(Tn x) {
  Tn a = at_most(absolute(x), BY_TYPE(10.25f, 27.5f));
  Un low_bits;
  Tn n = nearest(a * a, (Tn)-K(LOG2_E), &low_bits);
  Tn r = MAD(n, -K(LN_2_2), cancelling_mul_add(-a, a, n * -K(LN_2_1)));
  // 2^n goes in two steps, so that a subnormal result is rounded once.
  Tn above = ABOVE(a, erfc_ratio) * power_of_2(low_bits, BITS + 8), below = BELOW(a, erfc_ratio);
  Tn y = rough_quotient(above, below) * reduced_exp(r);
  return MAD(y, with_sign_of((Tn)POWER_OF_2(-BITS - 8), x), has_sign(x) ? (Tn)2 : (Tn)0);
}
