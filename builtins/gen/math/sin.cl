// sin, cos and sincos (allowed: 4 ulp) and tan (5 ulp). docs/accuracy.md has the measured errors.

#include "radians.h"

// Below this, cos(x) rounds to 1.
#define TINY_ANGLE POWER_OF_2(-MANTISSA_BITS / 2 - 1)

#pragma each T(float double) N(widths) if(NATIVE)
// A NaN may take either path.
INLINE Mask is_huge(Tn x) { return VECTOR_BITS ? absolute(x) >= MODERATE_ANGLE : beyond(x, MODERATE_ANGLE); }

// sin(r) for |r| <= pi/2 and z = r^2. Adding +0 to the cube keeps the sign of r = -0.
INLINE Tn reduced_sin(Tn r, Tn z) {
  Tn y = MAD(MAD(r, z, 0), POLYNOMIAL(z, sin_series), r);
  return FUSED ? y : at_least(at_most(y, 1), -1);
}

// An angle within pi/2 of 0 whose sine is that of x, or its cosine.
INLINE Tn angle_for_huge(Tn x, int cosine) {
  Un parity;
  Tn r = reduce_huge(x, 0, cosine, &parity);
  return flip_sign(r, cosine ? parity : parity ^ sign_of(x));
}

RARE Tn sin_of_huge(Tn x, int cosine) {
  Tn r = angle_for_huge(x, cosine);
  return reduced_sin(r, r * r);
}

// sin(x - n pi), negated by `sign`. The series stays a little under 1, so the cosine of a tiny
// angle is a case of its own.
INLINE Tn shifted_sin(Tn x, Tn n, Un sign, int cosine) {
  Tn nearly, r = flip_sign(less_multiple_of_pi(x, n, 1, &nearly), sign);
  Mask huge = is_huge(x), tiny = absolute(x) < TINY_ANGLE;
  if (!VECTOR_BITS) {
    IN_RARE_LANES(huge, r, angle_for_huge(x, cosine));
    Tn y = reduced_sin(r, r * r);
    return cosine ? (tiny ? (Tn)1 : y) : y;
  }
  // On a CPU the call comes last, where few registers are live across it.
  Tn y = reduced_sin(r, nearly * nearly);
  if (UNLIKELY(any_lane(cosine ? outside(absolute(x), TINY_ANGLE, MODERATE_ANGLE) : huge))) {
    if (cosine) y = tiny ? (Tn)1 : y;
    IN_RARE_LANES(huge, y, sin_of_huge(x, cosine));
  }
  return y;
}

// sin(n pi + r) = (-1)^n sin(r).
BUILTIN Tn sin(Tn x) {
  Un low_bits;
  Tn n = nearest(x, (Tn)K(INVERSE_PI), &low_bits);
  return shifted_sin(x, n, low_bits << (BITS - 1), 0);
}

// cos((n + 1/2) pi + r) = (-1)^(n + 1) sin(r), with n = floor(x / pi). The shift leaves n + 1 in
// fixed point, where masks take the floor and add the half.
BUILTIN Tn cos(Tn x) {
  int places = BY_TYPE(8, 11);
  T shift = SHIFTER * POWER_OF_2(-places) + 1;
  Un whole = bits_of(MAD(x, K(INVERSE_PI), shift)) & ~WORD(0) << places;
  Tn n = from_bits(whole | WORD(1) << (places - 1)) - shift;
  return shifted_sin(x, n, whole << (BITS - 1 - places), 1);
}

BUILTIN Tn sincos(Tn x, private Tn *cosine) {
  *cosine = cos(x);
  return sin(x);
}

// tan(r) = r (Q + zP) / Q, and a quarter turn further on it is minus the reciprocal.
BUILTIN Tn tan(Tn x) {
  Un low_bits;
  Tn nearly, r = less_multiple_of_pi(x, nearest(x, (Tn)(2 * K(INVERSE_PI)), &low_bits), 0.5f, &nearly);
  Un parity = low_bits << (BITS - 1);
  Mask huge = is_huge(x);
  if (UNLIKELY(any_lane(huge))) {
    Un huge_parity;
    Tn huge_r = flip_sign(reduce_huge(x, 1, 0, &huge_parity), sign_of(x));
    r = huge ? huge_r : r;
    parity = huge ? huge_parity : parity;
  }
  Tn z = r * r;
  Mask odd = has_sign(from_bits(parity));
#if HAS_ESTIMATES && FUSED && BITS == 32
  // A bare reciprocal is much shorter than a quotient here.
  Tn t = MAD(r * z, POLYNOMIAL(z, tan_series), r);
  return odd ? -reciprocal(t) : t;
#else
  Tn below = BELOW(z, tan_ratio), above = r * MAD(z, ABOVE(z, tan_ratio), below);
  Tn y = quotient(odd ? below : above, odd ? above : below);
  // A refined estimate loses the sign of 0.
  return HAS_ESTIMATES && x == 0 ? x : flip_sign(y, parity);
#endif
}
