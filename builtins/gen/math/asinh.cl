// asinh, acosh and atanh, as logarithms.

#include "approximated.h"
#include "log.h"

// Past this, sqrt(x^2 +- 1) is x, and asinh and acosh are ln(x) + ln(2).
#define LARGE POWER_OF_2(MANTISSA_BITS / 2 + 2)

#pragma each T(float double) N(widths) if(NATIVE)
// The root of a normal x >= 0, by Newton's step on the exact residual.
INLINE TwoWord two_word_root(TwoWord x) {
  Tn s = root(x.high);
  return two_words(s, rough_quotient(cancelling_mul_add(-s, s, x.high) + x.low, greater(s + s, (Tn)SMALLEST_NORMAL)));
}

// ln(a + sqrt(square)), or ln(2a) for a large a.
INLINE Tn log_of_sum_with_root(Tn a, TwoWord square, bool root_is_larger) {
  TwoWord s = two_word_root(square);
  TwoWord u = plus_small(root_is_larger ? fast_two_sum(s.high, a) : fast_two_sum(a, s.high), s.low);
  return log_of_two_words(choose(a > LARGE, two_words(a, (Tn)0), u), WHERE(a > LARGE, 1));
}

// asinh(a) = ln(a + sqrt(a^2 + 1)) = log1p(a + a^2 / (1 + sqrt(a^2 + 1))).
// Measured asinh: precise, the worst of AVX512, AVX2, Generic
//   float: 0.83 ulp at 0x1.d83318p-2; all floats; no backward steps
//   double: 0.79 ulp at 0x1.102c6dd2bc483p-6; 10003200 samples
BUILTIN Tn asinh(Tn x) {
  Tn a = absolute(x);
  Tn y;
  if (PRECISE) {
    y = log_of_sum_with_root(a, two_word_mul_add(a, a, (Tn)1), true);
    // So small an a would drown in the sum's low word, and is its own asinh to a third of an ulp.
    y = a < POWER_OF_2(-(MANTISSA_BITS + 3) / 2) ? a : y;
  } else {
    Tn near = a + rough_quotient(a * a, 1 + root(a * a + 1));
    y = log1p_in_range(a > LARGE ? a - 1 : near, WHERE(a > LARGE, 1));
  }
  return below_infinity(a) ? flip_sign(y, sign_of(x)) : x;
}

// acosh(1 + t) = ln(1 + t + sqrt(t^2 + 2t)).
// Measured acosh: precise, the worst of AVX512, AVX2, Generic
//   float: 0.83 ulp at 0x1.19ab68p0; all floats; no backward steps
//   double: 0.78 ulp at 0x1.000a1e39db0a8p0; 10003200 samples
BUILTIN Tn acosh(Tn x) {
  Tn t = x - 1;
  Tn y;
  if (PRECISE) {
    TwoWord square = two_product(t, t);
    y = log_of_sum_with_root(x, plus_small(two_sum(t + t, square.high), square.low), false);
  } else {
    y = log1p_in_range(x > LARGE ? t : t + root(MAD(t, t, t + t)), WHERE(x > LARGE, 1));
  }
  return x < 1 ? (Tn)NOT_A_NUMBER : below_infinity(x) ? y : x;
}

// atanh(a) = ln((1 + a) / (1 - a)) / 2 = log1p(2a / (1 - a)) / 2.
// Measured atanh: precise, the worst of AVX512, AVX2, Generic
//   float: 0.83 ulp at 0x1.bf12bcp-3; all floats; no backward steps
//   double: 0.79 ulp at -0x1.129cd94c77b99p-7; 10003200 samples
BUILTIN Tn atanh(Tn x) {
  Tn a = absolute(x);
  Tn y;
  if (PRECISE) {
    y = 0.5f * log_of_two_words(quotient(fast_two_sum((Tn)1, a), fast_two_sum((Tn)1, -a)), (Tn)0);
    // A small a would drown in the quotient's low word, and needs only two terms.
    y = a < POWER_OF_2(-BY_TYPE(7, 14)) ? MAD(a * a, a * ((T)1 / 3), a) : y;
  } else {
    y = 0.5f * log1p_in_range(quotient(a + a, 1 - a), (Tn)-0.0f);
  }
  Mask odd = !(a < 1);
  IN_RARE_LANES(odd, y, a == 1 ? (Tn)INF : (Tn)NOT_A_NUMBER);
  return flip_sign(y, sign_of(x));
}
