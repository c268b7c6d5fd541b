// The logarithm under pow and tgamma. Its error is multiplied by the exponent, so it has two words.

#include "exp.h"
#include "log.h"
#include "gen/math/fits/pow.h"

// Up to this |y|, y log2(m) is good to a few ulp of the power without a second word for the cubic term.
// In float that covers every finite result.
#define MODERATE_EXPONENT 256

#pragma each T(float double) N(widths) if(NATIVE)
// e + log2(m), as the result plus *low; |*low| is at most a hundredth of it.
INLINE Tn extended_log2(Tn m, Tn e, bool for_any_exponent, private Tn *low) {
  Tn f = m - 1, inverse = reciprocal(m + 1), s = f * inverse, z = s * s;
  Tn s_error = cancelling_mul_add(-s, f, MAD(s, -2, f)) * inverse;
  Tn high = MAD(s, K(LOG2_LINEAR), e), rest = cancelling_mul_add(s, (Tn)K(LOG2_LINEAR), e - high);
  rest = MAD(s_error, MAD(z, K(LOG2_LINEAR), K(LOG2_LINEAR)), rest);
#if BITS == 64
  if (for_any_exponent) {
    Tn cube = s * z, cube_error = MAD(s, cancelling_mul_add(s, s, -z), cancelling_mul_add(s, z, -cube));
    Tn higher = MAD(cube, K(LOG2_CUBIC), high);
    rest += MAD(cube_error, K(LOG2_CUBIC), cancelling_mul_add(cube, (Tn)K(LOG2_CUBIC), high - higher));
    *low = MAD(s, POLYNOMIAL(z, log2_rest_after_cubic), rest);
    return higher;
  }
#endif
  *low = MAD(s, POLYNOMIAL(z, log2_rest), rest);
  return high;
}

// 2^r for |r| <= 1/2, on the hardware where that is good enough.
INLINE Tn exp2_near_0(Tn r) {
#if HAS_ACCURATE_EXP2 && !PREFERS_ONE_PATH
  return estimate_exp2(r);
#else
  return reduced_exp2(r);
#endif
}
