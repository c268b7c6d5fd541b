// The parts of exponentials: b^x = 2^n * b^r, with n the integer nearest x log2(b).

#include "polynomial.h"
#include "gen/math/fits/exp.h"

#pragma each T(float double) N(widths) if(NATIVE)
// x - n ln(2) and x - n log10(2). The first product and difference are exact.
INLINE Tn reduce_exp(Tn x, Tn n) { return MAD(n, -K(LN_2_2), MAD(n, -K(LN_2_1), x)); }
INLINE Tn reduce_exp10(Tn x, Tn n) { return MAD(n, -K(LOG10_2_2), MAD(n, -K(LOG10_2_1), x)); }
INLINE Tn reduce_exp2(Tn x, Tn n) { return x - n; }

#pragma each F(exp exp2 exp10) T(float double) N(widths) if(NATIVE)
#if BITS == 64
// b^r = (even + odd) / (even - odd) for |r log2(b)| <= 1/2, with half the terms of a polynomial.
INLINE Tn CAT(odd_part_of_, F)(Tn r, private Tn *even) {
  *even = POLYNOMIAL(r * r, CAT(F, _ratio_below));
  return r * POLYNOMIAL(r * r, CAT(F, _ratio_above));
}

// b^r times a power of 2, as the result over *below, for a caller that divides anyway.
INLINE Tn CAT(fraction_of_, F)(Tn r, T scale, private Tn *below) {
  Tn even, odd = CAT(odd_part_of_, F)(r, &even);
  *below = even - odd;
  return (even + odd) * scale;
}
#endif

// b^r times a power of 2, for such r.
INLINE Tn CAT(scaled_, F)(Tn r, T scale) { return MAD(POLYNOMIAL(r, CAT(F, _series)), r * scale, scale); }

INLINE Tn CAT(reduced_, F)(Tn r) {
#if BITS == 64 && PREFERS_DIVISION
  Tn even, odd = CAT(odd_part_of_, F)(r, &even);
  return (odd + odd) / (even - odd) + 1;
#else
  return CAT(scaled_, F)(r, (T)1);
#endif
}

#pragma each T(float double) N(widths) if(NATIVE)
// 2^(n + offset) for the n in the low bits, if that is normal.
INLINE Tn power_of_2(Un low_bits, int offset) { return add_to_exponent((Tn)POWER_OF_2(offset), low_bits); }

#if HAS_ACCURATE_EXP2
// 2^(x (high + low)) on the hardware's exp2. Keeping 2^n normal leaves overflow and gradual underflow
// to the last product. Both parts are positive, so that infinities pass through.
INLINE Tn exp2_of_product(Tn x, T high, T low) {
  Tn shifted = greater(lesser(MAD(x, high, SHIFTER + BIAS), SHIFTER + 2 * BIAS), SHIFTER + 1);
  Tn r = MAD(x, low, MAD(x, high, SHIFTER + BIAS - shifted));
  return estimate_exp2(r) * from_bits(bits_of(shifted) << MANTISSA_BITS);
}
#endif
