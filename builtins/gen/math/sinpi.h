// The sine in half turns, whose reduction is exact.

#include "polynomial.h"
#include "gen/math/fits/sin.h"

#pragma each T(float double) N(widths) if(NATIVE)
// x less the nearest even number.
INLINE Tn less_whole_turns(Tn x) { return MAD(round_even(0.5f * x), -2, x); }

// The sign bit where the integer nearest a >= 0 is odd. Where the sum is too large to show it, a is whole.
INLINE Un sign_of_half_turn(Tn a) { return bits_of(a + POWER_OF_2(MANTISSA_BITS)) << (BITS - 1); }

// sin(pi r) = r (2 + (r^2 - 1/4) P(r^2)) for |r| <= 1/2, negated by `sign`. This form is exactly 1
// at 1/2 and never more. A zero comes out as +0.
INLINE Tn fast_reduced_sinpi(Tn r, Un sign) {
  Tn ratio = MAD(MAD(r, r, -0.25f), POLYNOMIAL(small_square(r), sinpi_series), 2);
  return MAD(flip_sign(r, sign), ratio, 0);
}

// LIFT sin(pi r) / 4r = LIFT (3/4 - r^2) + P(r^2) for |r| <= 1/2. The low word is under 5% of the high one.
INLINE TwoWord sinpi_over_argument(Tn r) {
  Tn p = FUSED ? POLYNOMIAL(small_square(r), precise_sinpi_series) : CAREFUL_POLYNOMIAL(r * r, precise_sinpi_series);
  return plus_small(two_word_mul_add(-LIFT * r, r, (Tn)(0.75f * LIFT)), p);
}

// sin(pi a) for a >= 0, and +0 at the integers.
INLINE Tn sinpi_of_magnitude(Tn a) {
  Tn r = a - round_even(a);
  if (!PRECISE) return fast_reduced_sinpi(r, sign_of_half_turn(a));
  TwoWord ratio = sinpi_over_argument(r);
  // Without FUSED the product splits r, whose halves must not be flushed either.
  T lift = FUSED ? 1 : LIFT;
  Tn lifted = product_plus(r * lift, ratio.high, small_product(r * lift, ratio.low));
  return MAD(lifted, flip_sign((Tn)(4 / LIFT / lift), sign_of_half_turn(a)), 0);
}
