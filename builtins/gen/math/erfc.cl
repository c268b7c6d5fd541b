// erfc, as e^(-x^2) times a function that falls slowly.

#include "approximated.h"
#include "exp.h"
#include "gen/math/fits/erfc.h"

#pragma each T(float double) N(widths) if(NATIVE)
// The slow part is one rational function. The square is never rounded before it is reduced, and the
// ratio is fitted 2^64 too large, so that a subnormal result is rounded only at the end.
INLINE Tn fast_erfc(Tn a, Mask negative) {
#if HAS_DISSECTION && BITS == 64
  Un index;
  Tn n = nearest_in_table(small_square(a), (Tn)-K(LOG2_E), &index);
  Tn r = MAD(n, -K(SHORT_LN_2_2), MAD(-a, a, n * -K(SHORT_LN_2_1)));
  Tn slow = ABOVE(a, erfc_ratio) / BELOW(a, erfc_ratio) * table_entry(K(exp2_table_high), index);
  Tn y = scale_by(MAD(slow * r, POLYNOMIAL(r, tabled_exp_series), slow), n - 64);
  return negative ? 2 - y : y;
#else
  Tn high = leading_half(a);
  Un low_bits;
  Tn n = nearest(a * a, (Tn)-K(LOG2_E), &low_bits);
  Tn whole = n * -K(LN_2_1);
  Tn r = FUSED ? MAD(-a, a, whole) : whole - high * high - (a - high) * (a + high);
  Tn above = add_to_exponent(ABOVE(a, erfc_ratio), low_bits);
  Tn divisor = 1;
#if BITS == 32
  // The two fits make up for the rest of ln(2).
  Tn power = MAD(HORNER(r, erfc_power), r, 0x1p-64f);
#else
  r = MAD(n, -K(LN_2_2), r);
  // With a fast fma, a CPU gains more from dividing early than from the fraction's fewer terms.
  Tn power = VECTOR_BITS && FUSED ? scaled_exp(r, 0x1p-64) : fraction_of_exp(r, 0x1p-64, &divisor);
#endif
  return absolute(MAD(-rough_quotient(above, BELOW(a, erfc_ratio) * divisor), power, WHERE(negative, 2)));
#endif
}

#if HAS_DISSECTION
// slow * e^(-a^2) / sqrt(pi). The table leaves so small an exponent that one word holds it.
INLINE Tn tabled_erfc(Tn a, TwoWord slow, Mask negative) {
  Un index;
  Tn n = nearest_in_table(MAD(a, a, -K(ERFC_OFFSET_1)), (Tn)-K(LOG2_E), &index);
  Tn r = MAD(-a, a, MAD(n, -K(SHORT_LN_2_1), K(ERFC_OFFSET_1))) + MAD(n, -K(SHORT_LN_2_2), K(ERFC_OFFSET_2));
  Tn excess = MAD(r, POLYNOMIAL(r, tabled_exp_series), table_entry(K(exp2_table_low), index));
  Tn high = table_entry(K(exp2_table_high), index);
  Tn y = scale_by(MAD(slow.high, high, MAD(slow.high, excess, slow.low) * high), n);
  return negative ? 2 - y : y;
}
#endif

// erfc(a) = e^(-a^2) / sqrt(pi) * u / (a u + 11/16 + R(a)) with u = a + 5/4, all in two words but the
// rational function R, which is under 1% of that sum. The exponent's large terms cancel exactly.
INLINE Tn precise_erfc(Tn a, Mask negative) {
  TwoWord u = fast_two_sum((Tn)1.25f, a);
  TwoWord below = two_word_mul_add(a, u.high, (Tn)0.6875f);
  Tn bend_above = ABOVE(a, erfc_bend);
  Tn bend_below = BELOW(a, erfc_bend);
  Tn bend = rough_quotient(bend_above, bend_below);
  below.low = MAD(a, u.low, below.low) + bend;
  // The second division need not wait for the first.
  Tn inverse = SPLITS_CHAINS ? bend_below / MAD(below.high, bend_below, bend_above) : reciprocal(rounded(below));
  TwoWord slow = quotient(u, below, inverse);
#if HAS_DISSECTION
  return tabled_erfc(a, slow, negative);
#endif

  Tn square = rounded_product(a, a);
  Un low_bits;
  Tn n = nearest(square - K(ERFC_OFFSET_1), (Tn)-K(LOG2_E), &low_bits);
  Tn whole = MAD(n, -K(LN_2_1), K(ERFC_OFFSET_1));
  Tn small = MAD(n, -K(LN_2_2), K(ERFC_OFFSET_2));
  Tn y;
  if (VENDOR_ERRS(erfc, 2.7f)) {
    // The exponential has one word, and for the roughest vendor so has the quotient.
    Tn power = one_word_exp(MAD(-a, a, whole) + small);
    y = MAD(power, slow.high, power * slow.low);
    if (VENDOR_ERRS(erfc, 4.4f)) y = quotient(MAD(power, a, 1.25f * power), MAD(a, u.high, bend + 0.6875f));
    // OpenCL prescribes erfc(0) = 1, where n = -1.
    y = a == 0 ? (Tn)2 : y;
  } else {
    Tn one_more = MAD(n, -K(LN_2_1), K(ERFC_OFFSET_1) + 1);
    Tn most = one_more - square;
    TwoWord linear = two_words(most, small + cancelling_mul_add(-a, a, one_more - most));
    TwoWord power = plus_higher_terms_of_exp(linear, (most - 1) + linear.low);
    // Unfused, the product would round the exponential's large low word twice more.
    y = rounded_product(FUSED ? power : normalized(power), slow);
  }
  if (HAS_SCALING) return negative ? 2 - scale_by(y, n) : scale_by(y, n);
  // 2^n in two normal factors.
  return MAD(y * power_of_2(low_bits, 96), negative ? (Tn)-0x1p-96f : (Tn)0x1p-96f, WHERE(negative, 2));
}

// erfc(-a) = 2 - erfc(a). From the limit on it underflows to 0.
// Measured erfc: precise, the worst of AVX512, AVX2, Generic
//   float: 0.86 ulp at -0x1.014266p-16; all floats; backward steps: 240169
//   double: 0.84 ulp at -0x1.a5b3da5189d7bp-4; 10003200 samples
BUILTIN Tn erfc(Tn x) {
  Tn a = at_most(absolute(x), BY_TYPE(10.25f, 27.5f));
  return PRECISE ? precise_erfc(a, has_sign(x)) : fast_erfc(a, has_sign(x));
}
