// exp, exp2, exp10 and expm1. Allowed: 3 ulp; docs/accuracy.md has the measured errors.

#include "exp.h"

#define LOG2_OF_exp K(LOG2_E)
#define LOG2_OF_exp2 1
#define LOG2_OF_exp10 K(LOG2_10)
#define LOG2_OF_BASE CAT(LOG2_OF_, F)

#pragma each F(exp exp2 exp10) T(float double) N(widths) if(NATIVE && !HAS_ACCURATE_EXP2)
BUILTIN Tn F(Tn x) {
  if (HAS_SCALING) {
    // Past the upper limit r grows instead of n, and the polynomial overflows with it.
    x = at_least(x, (int)(-SCALE_LIMIT / LOG2_OF_BASE));
    Tn n = lesser(round_even(x * LOG2_OF_BASE), (Tn)SCALE_LIMIT);
    return scale_by(CAT(reduced_, F)(CAT(reduce_, F)(x, n)), n);
  }
  Un low_bits;
  Tn n = LOG2_OF_BASE == 1 ? nearest(x, &low_bits) : nearest(x, (Tn)LOG2_OF_BASE, &low_bits);
  Tn power = CAT(reduced_, F)(CAT(reduce_, F)(x, n)), y = add_to_exponent(power, low_bits);
  T normal_limit = (int)((BIAS - 2) / LOG2_OF_BASE), limit = (int)(SCALE_LIMIT / LOG2_OF_BASE);
  if (UNLIKELY(any_lane(beyond(x, normal_limit)))) {
    // Most such results are 0, infinite or NaN. Those near the ends are scaled in two steps.
    Mask finite = absolute(x) <= limit;
    IN_RARE_LANES(finite && absolute(x) >= normal_limit, y, scale_by(power, n));
    y = finite ? y : at_least(x * INF, 0);
  }
  return y;
}

#pragma each T(float) N(1) if(HAS_ACCURATE_EXP2)
BUILTIN Tn exp(Tn x) { return exp2_of_product(x, K(LOG2_E_1), K(LOG2_E_2)); }
BUILTIN Tn exp10(Tn x) { return exp2_of_product(x, K(LOG2_10_1), K(LOG2_10_2)); }
BUILTIN Tn exp2(Tn x) {
  Mask subnormal = x < 1 - BIAS;
  Tn y = estimate_exp2(subnormal ? x + 64 : x);
  return subnormal ? y * POWER_OF_2(-64) : y;
}

#pragma each T(float double) N(widths) if(NATIVE)
// e^x - 1 = 2 (h (e^r - 1) + (h - 1/2)) with h = 2^(n - 1), which is finite when the result is.
BUILTIN Tn expm1(Tn x) {
  Tn bounded = at_most(at_least(x, -BITS), BY_TYPE(89, 710));
  Un low_bits;
  Tn r = reduce_exp(bounded, nearest(bounded, (Tn)K(LOG2_E), &low_bits));
  Tn h = power_of_2(low_bits, -1);
  Tn y = 2 * MAD(h, MAD(r * r, POLYNOMIAL(r, expm1_series), r), h - 0.5f);
  return absolute(x) < POWER_OF_2(-BITS) ? x : y;
}
