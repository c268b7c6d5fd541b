// erf and erfc, each as one rational function. Allowed: 16 ulp.

#include "exp.h"
#include "gen/math/fits/erf.h"

#pragma each T(float double) N(widths) if(NATIVE)
// Past the fit the ratio stays put while x grows, so the product leaves [-1, 1] and is held there.
BUILTIN Tn erf(Tn x) {
  Tn z = lesser(x * x, (Tn)BY_TYPE(15, 34.5f));
  return at_least(at_most(rough_quotient(x * ABOVE(z, erf_ratio), BELOW(z, erf_ratio)), 1), -1);
}

// About e^(-a^2), times a slowly falling ratio. The square is never rounded before it is reduced, and
// the ratio is fitted 2^64 too large, so that a subnormal result is rounded only at the end.
BUILTIN Tn erfc(Tn x) {
  Tn a = at_most(absolute(x), BY_TYPE(10.25f, 27.5f)), high = leading_half(a), divisor = 1;
  Un low_bits;
  Tn n = nearest(a * a, (Tn)-K(LOG2_E), &low_bits), whole = n * -K(LN_2_1);
  Tn r = FUSED ? MAD(-a, a, whole) : whole - high * high - (a - high) * (a + high);
  Tn above = add_to_exponent(ABOVE(a, erfc_ratio), low_bits), below = BELOW(a, erfc_ratio);
#if BITS == 32
  // The two fits make up for the rest of ln(2).
  Tn power = MAD(POLYNOMIAL(r, erfc_power), r * 0x1p-64f, 0x1p-64f);
#else
  r = MAD(n, -K(LN_2_2), r);
  // With a fast fma, a CPU gains more from dividing early than from the fraction's fewer terms.
  Tn power = VECTOR_BITS && FUSED ? scaled_exp(r, 0x1p-64) : fraction_of_exp(r, 0x1p-64, &divisor);
#endif
  return absolute(MAD(-rough_quotient(above, below * divisor), power, has_sign(x) ? (Tn)2 : (Tn)0));
}
