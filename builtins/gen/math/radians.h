// Reduces an angle: x = n * period + r with |r| <= period / 2, for a period of pi or pi / 2.

#include "polynomial.h"
#include "gen/math/fits/sin.h"

// Up to here the multiples of pi's parts are exact enough, and n is near enough the nearest.
#define MODERATE_ANGLE (FUSED ? POWER_OF_2(BY_TYPE(17, 40)) : POWER_OF_2(BY_TYPE(10, 22)))

#pragma each T(float double) N(widths) if(NATIVE)
// A NaN may take either path.
INLINE Mask is_huge(Tn x) { return VECTOR_BITS ? absolute(x) >= MODERATE_ANGLE : beyond(x, MODERATE_ANGLE); }

// Cody and Waite's reduction: x - n * scale * pi, for moderate x. *nearly is ready a step sooner, and as
// good in absolute terms.
INLINE Tn less_multiple_of_pi(Tn x, Tn n, float scale, private Tn *nearly) {
#if FUSED
  *nearly = MAD(n, -scale * K(FUSED_PI_2), MAD(n, -scale * K(FUSED_PI_1), x));
  return MAD(n, -scale * K(FUSED_PI_3), *nearly);
#else
  x = MAD(n, -scale * K(SHORT_PI_2), MAD(n, -scale * K(SHORT_PI_1), x));
  *nearly = MAD(n, -scale * K(SHORT_PI_3), x);
  return MAD(n, -scale * K(SHORT_PI_4), *nearly);
#endif
}

// The same by pi / 2 in two words, with n in the low bits of *quadrant. The leading parts of pi come off
// exactly. Near a multiple of pi / 2 the low word may be many ulp of the high one.
INLINE TwoWord reduce_to_octants(Tn a, private Un *quadrant) {
  Tn n = nearest(a, (Tn)(2 * K(INVERSE_PI)), quadrant);
  T next = FUSED ? 0.5f * K(FUSED_PI_2) : K(HALF_PI_3);
  T last = FUSED ? 0.5f * K(FUSED_PI_3) : K(HALF_PI_4);
  Tn most = FUSED ? MAD(n, -0.5f * K(FUSED_PI_1), a) : MAD(n, -K(HALF_PI_2), MAD(n, -K(HALF_PI_1), a));
  Tn r = most - rounded_product(n, (Tn)next);
  return two_words(r, MAD(n, -last, MAD(n, -next, most - r)));
}

INLINE Un gather(constant UNSIGNED_OF(T) *table, Un index) {
#if N == 1
  return table[index];
#else
  Un words = 0;
#pragma unroll
  for (int lane = 0; lane < N; lane++) words[lane] = table[index[lane]];
  return words;
#endif
}

// |x| / pi modulo 2 for |x| >= 2, in fixed point with one bit before the point: the result, then *low.
// Payne and Hanek's method multiplies the mantissa by just those bits of 1 / pi that decide it. The table
// has three words for every eighth exponent, and the mantissa is shifted by the exponent's rest.
INLINE Un half_turns_in_fixed_point(Tn x, private Un *low) {
  Un exponent = bits_of(absolute(x)) >> MANTISSA_BITS;
  Un mantissa = ((bits_of(x) & MANTISSA_MASK) | (MANTISSA_MASK + 1)) << (exponent & 7);
  // Lanes with a smaller x read the first row.
  Un row = ((exponent > BIAS ? exponent : (Un)(BIAS + 1)) >> 3) * 3 - (BIAS + 1) / 8 * 3;
  constant UNSIGNED_OF(T) *table = K(inverse_pi_bits);
  Un middle = gather(table + 1, row);
  Un carried = mul_hi(mantissa, gather(table + 2, row));
  *low = mantissa * middle + carried;
  return mantissa * gather(table, row) + mul_hi(mantissa, middle) + (*low < carried ? (Un)1 : (Un)0);
}

// bits * 2^exponent, for bits below 2^MANTISSA_BITS, less `offset`. No integer conversion is needed.
INLINE Tn from_fixed_point(Un bits, int exponent, float offset) {
  T unit = POWER_OF_2(exponent + MANTISSA_BITS);
  return absolute(from_bits(bits | bits_of((Tn)unit))) - (unit + offset);
}

// The same fixed point less its first bit and less 1/2, as a normal number. It is cut in three pieces
// that each fit a mantissa.
INLINE TwoWord centred_fraction(Un high, Un low) {
  int piece = (2 * BITS - 1) / 3;
  int left_in_high = BITS - 1 - piece;
  UNSIGNED_OF(T) mask = (WORD(1) << piece) - 1;
  Un straddling = high << (piece - left_in_high) | low >> (BITS - piece + left_in_high);
  Tn first = from_fixed_point(high >> left_in_high & mask, -piece, 0.5f);
  Tn second = from_fixed_point(straddling & mask, -2 * piece, 0);
  Tn third = from_fixed_point(low >> (BITS - 2 * piece + left_in_high) & mask, -3 * piece, 0);
  return normalized(plus_small(fast_two_sum(first, second), third));
}

// The r in |x| + shifted * period / 2 = n * period + r for any |x| >= 2, where the period is pi / 2 if
// `halved`, else pi. *count gets n's low bits, and *r_low a second word. r is NaN for an infinite x.
RARE Tn reduce_huge(Tn x, int halved, int shifted, private Un *count, private Tn *r_low) {
  Un low, high = half_turns_in_fixed_point(x, &low);
  // Adding half a period rounds n to the nearest.
  high += WORD(1 + shifted) << (BITS - 2 - halved);
  *count = high >> (BITS - 1 - halved);
  if (halved) {
    high = high << 1 | low >> (BITS - 1);
    low <<= 1;
  }
  TwoWord r = product(centred_fraction(high, low), scaled(TWO_WORD_K(PI), (Tn)(halved ? 0.5f : 1)));
  *r_low = r.low;
  return MAD(x, 0, r.high);
}

// reduce_to_octants for such an x.
INLINE TwoWord reduce_huge_to_octants(Tn a, private Un *quadrant) {
  Tn low, high = reduce_huge(a, 1, 0, quadrant, &low);
  return two_words(high, low);
}

// reduce_to_octants for any a >= 0, rounded to the high word if `in_one_word`.
INLINE TwoWord reduce_any_to_octants(Tn a, bool in_one_word, private Un *quadrant) {
  TwoWord r = reduce_to_octants(a, quadrant);
  Tn nearly;
  if (in_one_word) r.high = less_multiple_of_pi(a, nearest(a, (Tn)(2 * K(INVERSE_PI)), quadrant), 0.5f, &nearly);
  Mask huge = is_huge(a);
  if (UNLIKELY(any_lane(huge))) {
    Un huge_quadrant;
    TwoWord huge_r = reduce_huge_to_octants(a, &huge_quadrant);
    if (in_one_word) huge_r.high = rounded(huge_r);
    r = choose(huge, huge_r, r);
    *quadrant = huge ? huge_quadrant : *quadrant;
  }
  return r;
}
