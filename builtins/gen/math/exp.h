// The parts of exponentials: b^x = 2^n * b^r, with n the integer nearest x log2(b).

#include "polynomial.h"
#include "gen/math/fits/exp.h"

#pragma each T(float double) N(widths) if(NATIVE)
// x - n ln(2) and x - n log10(2). The first product and difference are exact.
INLINE Tn reduce_exp(Tn x, Tn n) { return MAD(n, -K(LN_2_2), MAD(n, -K(LN_2_1), x)); }
INLINE Tn reduce_exp10(Tn x, Tn n) { return MAD(n, -K(LOG10_2_2), MAD(n, -K(LOG10_2_1), x)); }
INLINE Tn reduce_exp2(Tn x, Tn n) { return x - n; }

// b^r for |r log2(b)| <= 1/2.
INLINE Tn reduced_exp(Tn r) { return MAD(POLYNOMIAL(r, exp_series), r, 1); }
INLINE Tn reduced_exp10(Tn r) { return MAD(POLYNOMIAL(r, exp10_series), r, 1); }
INLINE Tn reduced_exp2(Tn r) { return MAD(POLYNOMIAL(r, exp2_series), r, 1); }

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
