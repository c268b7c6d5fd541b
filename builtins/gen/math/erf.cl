// erf and erfc, each as one rational function. Allowed: 16 ulp.

#include "exp.h"
#include "gen/math/fits/erf.h"

#pragma each T(float double) N(widths) if(NATIVE)
// Past the fit the ratio stays put while x grows, so the product leaves [-1, 1] and is held there.
BUILTIN Tn erf(Tn x) {
  Tn z = lesser(x * x, (Tn)BY_TYPE(15, 34.5f));
  return at_least(at_most(rough_quotient(x * ABOVE(z, erf_ratio), BELOW(z, erf_ratio)), 1), -1);
}

// e^(-a^2) times a slowly falling ratio. The square is never rounded before it is reduced.
BUILTIN Tn erfc(Tn x) {
  Tn a = at_most(absolute(x), BY_TYPE(10.25f, 27.5f));
  Un low_bits;
  Tn n = nearest(a * a, (Tn)-K(LOG2_E), &low_bits), r;
  if (FUSED) {
    r = MAD(n, -K(LN_2_2), MAD(-a, a, n * -K(LN_2_1)));
  } else {
    Tn high = leading_half(a);
    r = (n * -K(LN_2_1) - high * high) + (n * -K(LN_2_2) - (a - high) * (a + high));
  }
  // The ratio is fitted 2^64 too large, so that a subnormal result is rounded only at the end.
  Tn above = add_to_exponent(ABOVE(a, erfc_ratio), low_bits), divisor = 1;
  // With a fast fma, a CPU gains more from dividing early than from the fraction's fewer terms.
  Tn power = VECTOR_BITS && FUSED ? scaled_exp(r, (T)0x1p-64f) : fraction_of_exp(r, (T)0x1p-64f, &divisor);
  Tn ratio = rough_quotient(above, BELOW(a, erfc_ratio) * divisor);
  return absolute(MAD(-ratio, power, has_sign(x) ? (Tn)2 : (Tn)0));
}
