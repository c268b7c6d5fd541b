// Reduces an angle: x = n * period + r with |r| <= period / 2, for a period of pi or pi / 2.

#include "polynomial.h"
#include "gen/math/fits/sin.h"

// Up to here the multiples of pi's parts are exact enough, and n is near enough the nearest.
#define MODERATE_ANGLE (FUSED ? POWER_OF_2(BY_TYPE(15, 40)) : POWER_OF_2(BY_TYPE(10, 22)))

#pragma each T(float double) N(widths) if(NATIVE)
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

// bits * 2^exponent, for bits below 2^MANTISSA_BITS, less `offset`. No integer conversion is needed.
INLINE Tn fixed_point(Un bits, int exponent, float offset) {
  T unit = POWER_OF_2(exponent + MANTISSA_BITS);
  return absolute(from_bits(bits | bits_of((Tn)unit))) - (unit + offset);
}

// Payne and Hanek's reduction of any |x| >= 2: the mantissa times just those bits of 1 / pi that
// decide x / pi modulo 2. `doubled` halves the period and `shifted` adds half a period.
// *parity gets n's lowest bit, in the place of a sign.
RARE Tn reduce_huge(Tn x, int doubled, int shifted, private Un *parity) {
  Un field = (bits_of(absolute(x)) >> MANTISSA_BITS) + WORD(doubled);
  Un mantissa = ((bits_of(x) & MANTISSA_MASK) | (MANTISSA_MASK + 1)) << (field & 7);
  Un row = ((field > BIAS ? field : (Un)(BIAS + 1)) >> 3) * 3 - (BIAS + 1) / 8 * 3;
  constant UNSIGNED_OF(T) *table = K(inverse_pi_bits);
  Un middle = gather(table + 1, row), carried = mul_hi(mantissa, gather(table + 2, row));
  Un low = mantissa * middle + carried;
  Un high = mantissa * gather(table, row) + mul_hi(mantissa, middle) + (low < carried ? (Un)1 : (Un)0);

  // high:low is |x| / period in fixed point, with one bit before the point. Adding 1/2 rounds.
  high += WORD(1 + shifted) << (BITS - 2);
  *parity = high & SIGN_BIT;
  int piece = (2 * BITS - 1) / 3, over = BITS - 1 - piece;
  UNSIGNED_OF(T) mask = (WORD(1) << piece) - 1;
  Tn first = fixed_point(high >> over & mask, -piece, 0.5f);
  Tn second = fixed_point((high << (piece - over) | low >> (BITS - piece + over)) & mask, -2 * piece, 0);
  Tn third = fixed_point(low >> (BITS - 2 * piece + over) & mask, -3 * piece, 0);
  Tn turns = first + second, rest = (first - turns) + second + third;
  Tn tail = MAD(rest, K(PI_1), turns * K(PI_2)), head = turns * K(PI_1);
  Tn r = FUSED ? MAD(turns, K(PI_1), tail) : head + (tail + cancelling_mul_add(turns, (Tn)K(PI_1), -head));
  return MAD(x, 0, doubled ? 0.5f * r : r); // NaN for an infinite x.
}

// x - n * scale * pi, for moderate x. *nearly is ready a step sooner, and as good in absolute terms.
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
