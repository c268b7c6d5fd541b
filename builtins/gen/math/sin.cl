// sin, cos and sincos.

#include "approximated.h"
#include "radians.h"

// Below this, cos(x) rounds to 1.
#define TINY_ANGLE POWER_OF_2(-MANTISSA_BITS / 2 - 1)

#pragma each T(float double) N(widths) if(NATIVE)
// sin(n pi / 2 + r) but for the sign of the lower half plane, for |r| <= pi / 4 and the n in the low bits: sin(r) or
// cos(r). The cosine's series starts 1 - z / 2 in two words, so it reaches 1 just where it should. `one_series`
// chooses each coefficient instead of the result, which gives the same bits.
INLINE Tn sin_by_quadrant(TwoWord r, Un quadrant, bool one_series) {
  Tn z = small_square(r.high);
  Mask odd = is_odd(quadrant);
  if (VENDOR_ERRS(sin, 1.3f)) {
    Tn sine = MAD(r.high * z, POLYNOMIAL(z, octant_sin_series), r.high);
    Tn cosine = MAD(MAD(POLYNOMIAL(z, octant_cos_series), z, -0.5f), z, 1);
    return odd ? cosine : sine;
  }
  TwoWord quadratic = FUSED ? two_word_mul_add((Tn)-0.5f, z, (Tn)1) : fast_two_sum((Tn)1, -0.5f * z);
  // The low word of r counts by the slopes, cos(r) and -sin(r).
  TwoWord sine = two_words(r.high, small_product(r.low, quadratic.high));
  TwoWord cosine = two_words(quadratic.high, MAD(-r.high, r.low, quadratic.low));
  if (one_series) {
    TwoWord lead = choose(odd, cosine, sine);
    Tn p = POLYNOMIAL_BY_PARITY(z, quadrant, octant_cos_series, octant_sin_series);
    return lead.high + MAD(small_product(odd ? z : r.high, z), p, lead.low);
  }
  sine.low = MAD(small_product(r.high, z), CAREFUL_POLYNOMIAL(z, octant_sin_series), sine.low);
  cosine.low = MAD(small_square(z), CAREFUL_POLYNOMIAL(z, octant_cos_series), cosine.low);
  return odd ? rounded(cosine) : rounded(sine);
}

// The sign of the lower half plane, turned over by another. A sum keeps LLVM from applying them one by one.
INLINE Un sign_in_quadrant(Un quadrant, Un sign) { return ((quadrant << (BITS - 2)) + sign) & SIGN_BIT; }

RARE Tn precise_sin_of_huge(Tn a, int quarter_turns, Un sign) {
  Un quadrant;
  TwoWord r = reduce_huge_to_octants(a, &quadrant);
  quadrant += WORD(quarter_turns);
  return flip_sign(sin_by_quadrant(r, quadrant, false), sign_in_quadrant(quadrant, sign));
}

// sin(a + quarter_turns pi / 2) for a >= 0, negated by `sign`. Where a selection is cheap, one series is faster
// than two, unless the caller wants both.
INLINE Tn precise_sin(Tn a, int quarter_turns, Un sign, bool is_paired) {
  Un quadrant;
  TwoWord r = VECTOR_BITS ? reduce_to_octants(a, &quadrant) : reduce_any_to_octants(a, VENDOR_ERRS(sin, 1.3f), &quadrant);
  quadrant += WORD(quarter_turns);
  Tn y = sin_by_quadrant(r, quadrant, CHOOSES_CHEAPLY && BITS == 64 && !is_paired);
  y = flip_sign(y, sign_in_quadrant(quadrant, sign));
  // On a CPU the call comes last, where few registers are live across it.
  if (VECTOR_BITS) IN_RARE_LANES(is_huge(a), y, precise_sin_of_huge(a, quarter_turns, sign));
  return y;
}

// sin(x + quarter_turns pi / 2) with the cosine in one word, whose square takes in r's low word, and with the sine's
// slope as 1. The reduction is symmetric, so only a huge x need lose its sign.
INLINE Tn lean_sin(Tn x, int quarter_turns) {
  Un quadrant;
  TwoWord r = reduce_to_octants(x, &quadrant);
  quadrant += WORD(quarter_turns);
  Tn z = r.high * r.high;
  Tn square = MAD(r.high, r.high, (r.high + r.high) * r.low);
  Tn cosine = MAD(MAD(CAREFUL_POLYNOMIAL(z, octant_cos_series), z, -0.5f), square, 1);
  // What is taken from a zero r is +0, which keeps its sign.
  Tn sine = r.high - MAD(-MAD(r.high, z, 0), CAREFUL_POLYNOMIAL(z, octant_sin_series), -r.low);
  Tn y = by_sign(from_bits(quadrant << (BITS - 1)), cosine, sine);
  y = flip_sign(y, sign_in_quadrant(quadrant, (Un)0));
  IN_RARE_LANES(is_huge(x), y, precise_sin_of_huge(absolute(x), quarter_turns, quarter_turns ? (Un)0 : sign_of(x)));
  return y;
}

// sin(r) for |r| <= pi/2 and z = r^2. Adding +0 to the cube keeps the sign of r = -0.
INLINE Tn reduced_sin(Tn r, Tn z) {
  Tn y = MAD(MAD(r, z, 0), FUSED ? HORNER(z, sin_series) : POLYNOMIAL(z, sin_series), r);
  return FUSED ? y : at_least(at_most(y, 1), -1);
}

// An angle within pi/2 of 0 whose sine is that of x, or its cosine.
INLINE Tn angle_for_huge(Tn x, int cosine) {
  Un count;
  Tn low, r = reduce_huge(x, 0, cosine, &count, &low);
  Un parity = count << (BITS - 1);
  return flip_sign(r + low, cosine ? parity : parity ^ sign_of(x));
}

RARE Tn fast_sin_of_huge(Tn x, int cosine) {
  Tn r = angle_for_huge(x, cosine);
  return reduced_sin(r, r * r);
}

// sin(x - n pi), negated by `sign`. The series stays a little under 1, so the cosine of a tiny
// angle is a case of its own.
INLINE Tn shifted_sin(Tn x, Tn n, Un sign, int cosine) {
  Tn nearly, r = flip_sign(less_multiple_of_pi(x, n, 1, &nearly), sign);
  Mask huge = is_huge(x);
  Mask tiny = absolute(x) < TINY_ANGLE;
  if (!VECTOR_BITS) {
    IN_RARE_LANES(huge, r, angle_for_huge(x, cosine));
    Tn y = reduced_sin(r, r * r);
    return cosine ? (tiny ? (Tn)1 : y) : y;
  }
  Tn y = reduced_sin(r, small_square(nearly));
  if (UNLIKELY(any_lane(cosine ? outside(absolute(x), TINY_ANGLE, MODERATE_ANGLE) : huge))) {
    if (cosine) y = tiny ? (Tn)1 : y;
    IN_RARE_LANES(huge, y, fast_sin_of_huge(x, cosine));
  }
  return y;
}

// Precise reduces |x| by pi / 2. Fast has one series, as sin(n pi + r) = (-1)^n sin(r).
// Measured sin: precise, the worst of AVX512, AVX2, Generic
//   float: 0.89 ulp at 0x1.083d5ep4; all floats
//   double: 0.88 ulp at 0x1.984ec80000001p-1; 10003200 samples
BUILTIN Tn sin(Tn x) {
  if (PRECISE) return PREFERS_LEAN ? lean_sin(x, 0) : precise_sin(absolute(x), 0, sign_of(x), false);
  Un low_bits;
  Tn n = nearest(x, (Tn)K(INVERSE_PI), &low_bits);
  return shifted_sin(x, n, low_bits << (BITS - 1), 0);
}

// Likewise, with cos((n + 1/2) pi + r) = (-1)^(n + 1) sin(r) for n = floor(x / pi). The shift leaves
// n + 1 in fixed point, where masks take the floor and add the half.
// Measured cos: precise, the worst of AVX512, AVX2, Generic
//   float: 0.90 ulp at 0x1.2f192p1; all floats
//   double: 0.88 ulp at 0x1.de471d7a71c76p3; 10003200 samples
BUILTIN Tn cos(Tn x) {
  if (PRECISE) return PREFERS_LEAN ? lean_sin(x, 1) : precise_sin(absolute(x), 1, (Un)0, false);
  int places = BY_TYPE(6, 11);
  T shift = SHIFTER * POWER_OF_2(-places) + 1;
  Un whole = bits_of(MAD(x, K(INVERSE_PI), shift)) & ~WORD(0) << places;
  Tn n = from_bits(whole | WORD(1) << (places - 1)) - shift;
  return shifted_sin(x, n, whole << (BITS - 1 - places), 1);
}

// The two share their reduction once they are inlined.
// Measured sincos: precise, the worst of AVX512, AVX2, Generic
//   float: 0.90 ulp at 0x1.2f192p1; all floats
//   double: 0.88 ulp at 0x1.de471d7a71c76p3; 10003200 samples
BUILTIN Tn sincos(Tn x, private Tn *cosine) {
  *cosine = PRECISE && !PREFERS_LEAN ? precise_sin(absolute(x), 1, (Un)0, true) : cos(x);
  return PRECISE && !PREFERS_LEAN ? precise_sin(absolute(x), 0, sign_of(x), true) : sin(x);
}
