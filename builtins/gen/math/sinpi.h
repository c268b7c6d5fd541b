// The sine in half turns, whose reduction is exact.

#include "polynomial.h"
#include "gen/math/fits/sin.h"

#pragma each T(float double) N(widths) if(NATIVE)
// sin(pi r) = 2r + r (r^2 - 1/4) P(r^2) for |r| <= 1/2, negated by `sign`. This form is exactly 1
// at 1/2 and never more. A zero comes out as +0.
INLINE Tn reduced_sinpi(Tn r, Un sign) {
  Tn rest = MAD(r, r, -0.25f) * POLYNOMIAL(r * r, sinpi_series);
  r = flip_sign(r, sign);
  return MAD(r, rest, MAD(r, 2, 0));
}

// sin(pi a) for a >= 0, and +0 at the integers. Where the sum is too large to show the parity, a is whole.
INLINE Tn sinpi_of_magnitude(Tn a) {
  return reduced_sinpi(a - round_even(a), bits_of(a + POWER_OF_2(MANTISSA_BITS)) << (BITS - 1));
}
