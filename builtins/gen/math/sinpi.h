// The sine in half turns, whose reduction is exact.

#include "polynomial.h"
#include "gen/math/fits/sin.h"

#pragma each T(float double) N(widths) if(NATIVE)
// sin(pi r) for |r| <= 1/2, negated by `sign`; a zero comes out as +0. A fused 3r keeps the series
// small, and its rounding with it.
INLINE Tn reduced_sinpi(Tn r, Un sign) {
  Tn p = POLYNOMIAL(r * r, sinpi_series);
  r = flip_sign(r, sign);
  return FUSED ? MAD(r, 3, MAD(r, p, 0)) : at_least(at_most(MAD(r, 3 + p, 0), 1), -1);
}

// sin(pi a) for a >= 0, and +0 at the integers. Where the sum is too large to show the parity, a is whole.
INLINE Tn sinpi_of_magnitude(Tn a) {
  return reduced_sinpi(a - round_even(a), bits_of(a + POWER_OF_2(MANTISSA_BITS)) << (BITS - 1));
}
