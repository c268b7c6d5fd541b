// sinh, cosh, asinh and acosh (allowed: 4 ulp), tanh and atanh (5 ulp).

#include "exp.h"
#include "log.h"
#include "gen/math/fits/hyperbolic.h"

#pragma each T(float double) N(widths) if(NATIVE)
// sinh(a) or cosh(a) for a >= 0, by the addition formulas over a = n ln(2) + r. The two powers of 2
// are a quarter of their true size, which keeps them finite past the end of the range.
INLINE Tn sinh_or_cosh(Tn a, bool cosine) {
  a = at_most(a, BY_TYPE(90, 711));
  Un low_bits;
  Tn r = reduce_exp(a, nearest(a, (Tn)K(LOG2_E), &low_bits)), z = r * r;
  Tn up = power_of_2(low_bits, -3);
  Tn down = from_bits(bits_of((Tn)POWER_OF_2(-6)) + bits_of((Tn)1) - bits_of(lesser(up, (Tn)POWER_OF_2(BITS))));
  Tn same = cosine ? up + down : up - down, other = cosine ? up - down : up + down;
  Tn sinh_r = MAD(r * z, POLYNOMIAL(z, sinh_series), r), cosh_r_less_1 = z * POLYNOMIAL(z, cosh_series);
  return 4 * (cosine ? same + MAD(other, sinh_r, same * cosh_r_less_1) : MAD(other, sinh_r, MAD(same, cosh_r_less_1, same)));
}

BUILTIN Tn cosh(Tn x) { return sinh_or_cosh(absolute(x), true); }

BUILTIN Tn sinh(Tn x) {
  Tn a = absolute(x), y = sinh_or_cosh(a, false);
  return flip_sign(a < POWER_OF_2(-BITS) ? a : y, sign_of(x));
}

#if HAS_ACCURATE_EXP2 && !PREFERS_ONE_PATH
// 1 - 2 / (e^2a + 1), from where that is over 1/2 and no longer cancels.
BUILTIN Tn tanh(Tn x) {
  Tn z = x * x, far = MAD(reciprocal(estimate_exp2(absolute(x) * (2 * K(LOG2_E))) + 1), -2, 1);
  return z < 0.3025f ? MAD(MAD(x, z, 0), POLYNOMIAL(z, wide_tanh_series), x) : with_sign_of(far, x);
}
#else
// The addition formula over a = n ln(2) / 2 + r, where tanh(n ln(2) / 2) = (2^n - 1) / (2^n + 1).
// The error in r grows with n, but the result's sensitivity to it falls faster.
BUILTIN Tn tanh(Tn x) {
  Tn a = at_most(absolute(x), BY_TYPE(10, 20));
  Un low_bits;
  Tn r = MAD(nearest(a, (Tn)(2 * K(LOG2_E)), &low_bits), -K(HALF_LN_2), a), z = r * r;
  Tn t = MAD(r * z, POLYNOMIAL(z, tanh_series), r), scale = power_of_2(low_bits, 0);
  Tn less = scale - 1, more = scale + 1;
  return flip_sign(quotient(MAD(more, t, less), MAD(less, t, more)), sign_of(x));
}
#endif

// Past this, sqrt(x^2 +- 1) is x and the inverse functions are ln(x) + ln(2).
#define LARGE POWER_OF_2(MANTISSA_BITS / 2 + 2)

BUILTIN Tn asinh(Tn x) {
  Tn a = absolute(x), square = a * a, near = a + rough_quotient(square, 1 + root(square + 1));
  Tn y = log1p_in_range(a > LARGE ? a - 1 : near, a > LARGE ? (Tn)1 : (Tn)0);
  return below_infinity(a) ? flip_sign(y, sign_of(x)) : x;
}

BUILTIN Tn acosh(Tn x) {
  Tn t = x - 1, near = t + root(MAD(t, t, t + t));
  Tn y = log1p_in_range(x > LARGE ? t : near, x > LARGE ? (Tn)1 : (Tn)0);
  return x < 1 ? (Tn)NOT_A_NUMBER : below_infinity(x) ? y : x;
}

// ln((1 + a) / (1 - a)) / 2.
BUILTIN Tn atanh(Tn x) {
  Tn a = absolute(x), y = 0.5f * log1p_in_range(quotient(a + a, 1 - a), (Tn)-0.0f);
  Mask odd = !(a < 1);
  IN_RARE_LANES(odd, y, a == 1 ? (Tn)INF : (Tn)NOT_A_NUMBER);
  return flip_sign(y, sign_of(x));
}
