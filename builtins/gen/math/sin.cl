// sin, cos and sincos (allowed: 4 ulp) and tan (5 ulp). docs/accuracy.md has the measured errors.

#include "radians.h"

#pragma each T(float double) N(widths) if(NATIVE)
// sin(r) for |r| <= pi/2. Adding +0 to the cube keeps the sign of r = -0.
INLINE Tn reduced_sin(Tn r) {
  Tn z = r * r, y = MAD(MAD(r, z, 0), POLYNOMIAL(z, sin_series), r);
  return FUSED ? y : at_least(at_most(y, 1), -1);
}

// An angle within pi/2 of 0 whose sine is that of |x|, plus pi/2 if `shifted`.
RARE Tn sine_angle_of_huge(Tn x, int shifted) {
  Un parity;
  Tn r = reduce_huge(x, 0, shifted, &parity);
  return flip_sign(r, parity);
}

// sin(n pi + r) = (-1)^n sin(r).
BUILTIN Tn sin(Tn x) {
  Un low_bits;
  Tn r = less_multiple_of_pi(x, nearest(x, (Tn)K(INVERSE_PI), &low_bits), 1);
  r = flip_sign(r, low_bits << (BITS - 1));
  Mask huge = beyond(x, MODERATE_ANGLE);
  IN_RARE_LANES(huge, r, flip_sign(sine_angle_of_huge(x, 0), sign_of(x)));
  return reduced_sin(r);
}

// cos((n - 1/2) pi + r) = (-1)^n sin(r).
BUILTIN Tn cos(Tn x) {
  Un low_bits;
  Tn n = nearest(MAD(x, K(INVERSE_PI), 0.5f), &low_bits);
  Tn r = flip_sign(less_multiple_of_pi(x, n - 0.5f, 1), low_bits << (BITS - 1));
  Mask huge = beyond(x, MODERATE_ANGLE);
  IN_RARE_LANES(huge, r, sine_angle_of_huge(x, 1));
  return absolute(x) < POWER_OF_2(-MANTISSA_BITS / 2 - 1) ? (Tn)1 : reduced_sin(r);
}

BUILTIN Tn sincos(Tn x, private Tn *cosine) {
  *cosine = cos(x);
  return sin(x);
}

// tan(r) = r (Q + zP) / Q, and a quarter turn further on it is minus the reciprocal.
BUILTIN Tn tan(Tn x) {
  Un low_bits;
  Tn r = less_multiple_of_pi(x, nearest(x, (Tn)(2 * K(INVERSE_PI)), &low_bits), 0.5f);
  Un parity = low_bits << (BITS - 1);
  Mask huge = beyond(x, MODERATE_ANGLE);
  if (UNLIKELY(any_lane(huge))) {
    Un huge_parity;
    Tn huge_r = flip_sign(reduce_huge(x, 1, 0, &huge_parity), sign_of(x));
    r = huge ? huge_r : r;
    parity = huge ? huge_parity : parity;
  }
  Tn z = r * r, below = BELOW(z, tan_ratio), above = r * MAD(z, ABOVE(z, tan_ratio), below);
  Mask odd = has_sign(from_bits(parity));
  Tn y = quotient(odd ? below : above, odd ? above : below);
  // A refined estimate loses the sign of 0.
  return HAS_ESTIMATES && x == 0 ? x : flip_sign(y, parity);
}
