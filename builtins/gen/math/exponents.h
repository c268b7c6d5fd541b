// Taking numbers apart into a mantissa and a power of 2, and putting them together again.

#include "primitives.h"

// Adding this to a number below 2^(MANTISSA_BITS - 1) leaves the nearest integer in the low bits.
#define SHIFTER (1.5f * POWER_OF_2(MANTISSA_BITS))

// On GPUs a double is two registers, and the high one decides any comparison with a round bound.
#define TOP_WORD(x) ((int)(AS(UNSIGNED_OF(T), x) >> (BITS - 32)))

// A comparison of two Tn, to select among ints.
#define INT_LANES(mask) BY_SHAPE(mask, CONVERT(intn, mask))

#define CLAMP_INTEGER(n, limit) \
  __builtin_elementwise_max(__builtin_elementwise_min((n), (intn)(limit)), (intn)-(limit))

#pragma each T(float double) N(widths) if(NATIVE)
// Whether x is NaN or not in [low, high). The bounds are positive, with 20 significant bits at most.
INLINE Mask outside(Tn x, T low, T high) {
#if LACKS_INTEGER_LANES
  return !(x >= low) || !(x < high);
#elif LACKS_UNSIGNED_LANES
  // Moved so that `high` becomes the first NaN, the range has only one end left to test.
  UNSIGNED_OF(T) shift = AS(UNSIGNED_OF(T), INF) + 1 - AS(UNSIGNED_OF(T), high);
  return !(from_bits(bits_of(x) + shift) >= from_bits(bits_of((Tn)low) + shift));
#elif VECTOR_BITS
  return bits_of(x) - AS(UNSIGNED_OF(T), low) >= AS(UNSIGNED_OF(T), high) - AS(UNSIGNED_OF(T), low);
#else
  return (uint)TOP_WORD(x) - TOP_WORD(low) >= (uint)TOP_WORD(high) - TOP_WORD(low);
#endif
}

// Whether x is 0, subnormal or infinite. A NaN gives either answer.
INLINE Mask is_abnormal(Tn x) { return outside(absolute(x), SMALLEST_NORMAL, INF); }

// Whether x is NaN or |x| >= limit, a bound like the above.
INLINE Mask beyond(Tn x, T limit) {
#if VECTOR_BITS || BITS == 32 || PREFERS_ONE_PATH
  return !(absolute(x) < limit);
#else
  return (TOP_WORD(x) & INT_MAX) >= TOP_WORD(limit);
#endif
}

INLINE Tn unshifted(Tn shifted) { return kept(shifted) - SHIFTER; }

// The integer nearest x, and the same in the low bits of *low_bits.
INLINE Tn nearest(Tn x, private Un *low_bits) {
  *low_bits = bits_of(x + SHIFTER);
  return HAS_ROUNDING && VECTOR_BITS ? round_even(x) : unshifted(x + SHIFTER);
}

// The same for x * factor.
INLINE Tn nearest(Tn x, Tn factor, private Un *low_bits) {
  Tn shifted = MAD(x, factor, SHIFTER);
  *low_bits = bits_of(shifted);
  return FUSED ? shifted - SHIFTER : unshifted(shifted);
}

// Whether the integer in the low bits is odd.
INLINE Mask is_odd(Un low_bits) {
  return N == 1 || HAS_DISSECTION ? (low_bits & 1) != 0 : has_sign(from_bits(low_bits << (BITS - 1)));
}
INLINE Tn by_parity(Un low_bits, T odd, T even) { return is_odd(low_bits) ? (Tn)odd : (Tn)even; }

// x * 2^n for the n in the low bits, when both x and the result are normal.
INLINE Tn add_to_exponent(Tn x, Un low_bits) { return from_bits(bits_of(x) + (low_bits << MANTISSA_BITS)); }

// x * 2^n, rounded once, for whole |n| <= SCALE_LIMIT and 2^-20 < |x| < 2^20.
#define SCALE_LIMIT (BIAS + MANTISSA_BITS + 50)
INLINE Tn scale_by(Tn x, Tn n) {
  Un half_n = bits_of(MAD(n, 0.5f, SHIFTER)), rest = bits_of(n + SHIFTER) - half_n;
  return x * add_to_exponent((Tn)1, half_n) * add_to_exponent((Tn)1, rest);
}

// For finite x other than 0: x = mantissa_of(x) * 2^exponent_of(x), with 1/2 <= |mantissa| < 1.
INLINE Tn made_normal(Tn x) {
  return x * (absolute(x) < SMALLEST_NORMAL ? (Tn)POWER_OF_2(BITS) : (Tn)1);
}
INLINE Tn mantissa_of(Tn x) {
  return from_bits((bits_of(made_normal(x)) & (SIGN_BIT | MANTISSA_MASK)) | bits_of((Tn)0.5f));
}
INLINE intn exponent_of(Tn x) {
  In field = AS(In, bits_of(absolute(made_normal(x))) >> MANTISSA_BITS);
  return CONVERT(intn, field - (absolute(x) < SMALLEST_NORMAL ? (In)(BIAS - 1 + BITS) : (In)(BIAS - 1)));
}

// Whether x is finite and not 0. Where subnormals are flushed they must count as 0, so this tests the
// result of arithmetic: an optimiser may turn `x != 0` into a test of bits.
INLINE Mask is_ordinary(Tn x) { return made_normal(x) != 0 && below_infinity(absolute(x)); }

// x * 2^n, rounded once, for any x and n.
INLINE Tn load_exponent(Tn x, intn n) {
  intn total = CLAMP_INTEGER(CLAMP_INTEGER(n, 4 * BIAS) + exponent_of(x), SCALE_LIMIT);
  Tn y = scale_by(mantissa_of(x), CONVERT(Tn, total));
  return is_ordinary(x) ? y : x;
}
