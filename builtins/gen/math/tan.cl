// tan and tanpi.

#include "approximated.h"
#include "radians.h"
#include "sinpi.h"

#pragma each T(float double) N(widths) if(NATIVE)
// r cot(r) = 1 + z P(z) for |r| <= pi / 4 and z = r^2. Its poles are twice as far as the tangent's, so
// the series is short. `roughly` leaves out the square's second word, for 3/4 ulp more.
INLINE TwoWord angle_times_cotangent(TwoWord r, bool roughly) {
  TwoWord z = two_product(r.high, r.high);
  Tn p = CAREFUL_POLYNOMIAL(z.high, cotangent_series);
  TwoWord sum = two_word_mul_add(z.high, p, (Tn)1);
  if (PREFERS_LEAN) return two_words(sum.high, MAD(MAD(r.high + r.high, r.low, z.low), p, sum.low));
  return roughly ? sum : plus_small(sum, small_product(MAD(r.high + r.high, r.low, z.low), p));
}

// angle / b, or b / angle where `inverted`. The angle's low word may be many ulp of its high one.
INLINE Tn either_quotient(TwoWord angle, TwoWord b, Mask inverted) {
  Tn divisor = inverted ? rounded(angle) : b.high;
#if HAS_DISSECTION && BITS == 32
  Tn inverse = fine_reciprocal(divisor);
#else
  Tn inverse = reciprocal(divisor);
#endif
  return rounded_quotient(choose(inverted, b, angle), choose(inverted, angle, b), inverse);
}

// tan(n pi / 2 + r) for the n in the low bits, and r of either sign.
INLINE Tn tan_by_quadrant(TwoWord r, Un quadrant) {
  TwoWord b = angle_times_cotangent(r, false);
  Tn parity = from_bits(quadrant << (BITS - 1));
  Tn inverse = reciprocal(by_sign(parity, rounded(r), b.high));
  TwoWord above = two_words(by_sign(parity, b.high, r.high), by_sign(parity, b.low, r.low));
  TwoWord below = two_words(by_sign(parity, r.high, b.high), by_sign(parity, r.low, b.low));
  Tn q = above.high * inverse;
  // For a zero r this is +0, and taking it from q keeps q's sign.
  Tn excess = MAD(q, below.high, -above.high) + MAD(q, below.low, -above.low);
  return flip_sign(MAD(-excess, inverse, q), bits_of(parity));
}

RARE Tn tan_of_huge(Tn x) {
  Un quadrant;
  TwoWord r = reduce_huge_to_octants(absolute(x), &quadrant);
  return flip_sign(tan_by_quadrant(r, quadrant), sign_of(x));
}

// The reduction is symmetric, so only a huge x need lose its sign.
INLINE Tn lean_tan(Tn x) {
  Un quadrant;
  TwoWord r = reduce_to_octants(x, &quadrant);
  Tn y = tan_by_quadrant(r, quadrant);
  IN_RARE_LANES(is_huge(x), y, tan_of_huge(x));
  return y;
}

// tan(r) = r (Q + zP) / Q.
INLINE Tn fast_tan(Tn x) {
  Un quadrant;
  Tn nearly, r = less_multiple_of_pi(x, nearest(x, (Tn)(2 * K(INVERSE_PI)), &quadrant), 0.5f, &nearly);
  Mask huge = is_huge(x);
  if (UNLIKELY(any_lane(huge))) {
    Un huge_quadrant;
    r = huge ? flip_sign(rounded(reduce_huge_to_octants(x, &huge_quadrant)), sign_of(x)) : r;
    quadrant = huge ? huge_quadrant : quadrant;
  }
  Tn z = small_square(r);
  Mask odd = is_odd(quadrant);
#if HAS_ESTIMATES && FUSED && BITS == 32
  // A bare reciprocal is much shorter than a quotient here.
  Tn t = MAD(r * z, POLYNOMIAL(z, tan_series), r);
  return odd ? -reciprocal(t) : t;
#else
  Tn below = BELOW(z, tan_ratio);
  Tn above = MAD(z, ABOVE(z, tan_ratio), below);
  // Where selections are free, r stays out of the division, which is slow on subnormals.
  if (HAS_DISSECTION) {
    Tn ratio = (odd ? below : above) / (odd ? small_product(r, above) : below);
    return MAD(odd ? (Tn)-1 : r, ratio, from_bits(sign_of(x)));
  }
  above *= r;
  Tn y = quotient(odd ? below : above, odd ? above : below);
  // A refined estimate loses the sign of 0.
  return HAS_ESTIMATES && x == 0 ? x : flip_sign(y, quadrant << (BITS - 1));
#endif
}

// tan(n pi / 2 + r) is tan(r) for even n, and -cot(r) for odd n.
// Measured tan: precise, the worst of AVX512, AVX2, Generic
//   float: 0.74 ulp at 0x1.0fe0d6p116; all floats
//   double: 0.78 ulp at -0x1.2da56363f7c4cp1; 10003200 samples
BUILTIN Tn tan(Tn x) {
  if (!PRECISE || VENDOR_ERRS(tan, 3)) return fast_tan(x);
  // It gives the same bits, but a scalar's selections would become branches.
  if (PREFERS_LEAN && N > 1) return lean_tan(x);
  Un quadrant;
  TwoWord r = reduce_any_to_octants(absolute(x), false, &quadrant);
  Tn y = either_quotient(r, angle_times_cotangent(r, VENDOR_ERRS(tan, 1.5f)), is_odd(quadrant));
  return flip_sign(y, quadrant << (BITS - 1) ^ sign_of(x));
}

// The same after an exact reduction. Fast divides sinpi by cospi, whose signed zeros give tanpi's zeros
// and infinities their signs.
// Measured tanpi: precise, the worst of AVX512, AVX2, Generic
//   float: 0.76 ulp at 0x1.f91326p-3; all floats
//   double: 0.80 ulp at -0x1.8fc864440a901p2; 10003200 samples
BUILTIN Tn tanpi(Tn x) {
  if (!PRECISE) return sinpi(x) / cospi(x);
  Tn in_turn = less_whole_turns(absolute(x));
  Un quadrant;
  Tn rest = MAD(nearest(in_turn, (Tn)2, &quadrant), -0.5f, in_turn);
  Mask steep = is_odd(quadrant);
  // LIFT r cot(pi r) = LIFT / pi + z P(z).
  TwoWord z = two_product(rest, rest);
  Tn p = CAREFUL_POLYNOMIAL(z.high, cotpi_series);
  TwoWord sum = plus_small(two_word_mul_add(z.high, p, (Tn)(LIFT * K(INVERSE_PI_1))), MAD(z.low, p, LIFT * K(INVERSE_PI_2)));
  // Without FUSED the quotient's correction could be flushed, unless that is lifted too.
  T lift = FUSED ? 1 : LIFT;
  Tn y = either_quotient(two_words(rest * (LIFT * lift), (Tn)-0.0f), sum, steep);
  y = flip_sign(y * (steep ? (Tn)lift : (Tn)(1 / lift)), quadrant << (BITS - 1));
  // The zeros and the poles are negative in the second half of a turn.
  IN_RARE_LANES(rest == 0, y, flip_sign(WHERE(steep, INF), quadrant << (BITS - 2) & SIGN_BIT));
  return flip_sign(y, sign_of(x));
}
