// The sine in half turns, whose reduction is exact.

#include "polynomial.h"
#include "gen/math/fits/sin.h"

#pragma each T(float double) N(widths) if(NATIVE)
// x less the nearest even number; NaN for an infinity.
INLINE Tn modulo_2(Tn x) { return MAD(round_even(0.5f * x), -2, x); }

// sin(pi r) for |r| <= 1/2. A fused 3r keeps the series small, and its rounding with it.
INLINE Tn reduced_sinpi(Tn r) {
  Tn p = POLYNOMIAL(r * r, sinpi_series);
  return FUSED ? MAD(r, 3, r * p) : at_least(at_most(r * (3 + p), 1), -1);
}

// sin(pi a) for a >= 0, and +0 at the integers: r is folded about 1/2 and about -1/2.
INLINE Tn sinpi_of_magnitude(Tn a) {
  Tn r = modulo_2(a);
  return reduced_sinpi(greater(lesser(r, 1 - r), -1 - r));
}
