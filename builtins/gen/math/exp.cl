// exp, exp2, exp10 and expm1.

#include "approximated.h"
#include "exp.h"

#define LOG2_OF_exp K(LOG2_E)
#define LOG2_OF_exp2 1
#define LOG2_OF_exp10 K(LOG2_10)
#define LOG2_OF_BASE CAT(LOG2_OF_, F)

#pragma each T(float double) N(widths) if(NATIVE)
// b^x / 2^n under 1 ulp. A fused Horner step rounds little enough in bases e and 2; otherwise the
// reduced argument goes to base e in two words.
INLINE Tn precise_reduced_exp(Tn x, Tn n) {
  TwoWord r = reduce_exp_in_two(x, n);
  if (!FUSED) return rounded(two_word_exp(r));
  Tn sum = reduce_exp(x, n);
  if (BITS == 64) return one_word_exp(sum);
  // Horner's last steps would go backwards between some neighbouring floats.
  return 1 + (r.high + MAD(sum * sum, POLYNOMIAL(sum, expm1_series), r.low));
}

INLINE Tn precise_reduced_exp2(Tn x, Tn n) {
  Tn r = x - n;
  if (FUSED) return MAD(r, CAREFUL_POLYNOMIAL(r, precise_exp2_series), 1);
  Tn high = leading_half(r);
  Tn short_ln_2 = leading_half((Tn)K(NATS_PER_BIT_1));
  Tn rest_of_ln_2 = (K(NATS_PER_BIT_1) - short_ln_2) + K(NATS_PER_BIT_2);
  return rounded(two_word_exp(two_words(high * short_ln_2, MAD(r - high, short_ln_2, r * rest_of_ln_2))));
}

INLINE Tn precise_reduced_exp10(Tn x, Tn n) {
  Tn digits = MAD(n, -K(LOG10_2_1), x);
  Tn small = MAD(n, -K(LOG10_2_2) * K(NATS_PER_DIGIT_1), digits * K(NATS_PER_DIGIT_2));
  TwoWord linear = plus_small(two_word_mul_add(digits, (Tn)K(NATS_PER_DIGIT_1), (Tn)1), small);
  return rounded(plus_higher_terms_of_exp(linear, MAD(digits, K(NATS_PER_DIGIT_1), small)));
}

#pragma each F(exp exp2 exp10) T(float double) N(widths) if(NATIVE)
INLINE Tn CAT(unscaled_, F)(Tn x, Tn n) {
  return PRECISE ? CAT(precise_reduced_, F)(x, n) : CAT(reduced_, F)(CAT(reduce_, F)(x, n));
}

// b^x = 2^n b^r with n the integer nearest x log2(b), and a polynomial for b^r.
INLINE Tn CAT(series_, F)(Tn x) {
  T limit = (int)(SCALE_LIMIT / LOG2_OF_BASE);
  if (HAS_SCALING) {
    x = at_least(x, -limit);
    // Past the upper limit r grows instead of n, and the polynomial overflows with it. A sum in two
    // words would give NaN there.
    if (PRECISE && (!FUSED || LOG2_OF_BASE > 2)) x = at_most(x, limit);
    Tn n = lesser(round_even(x * LOG2_OF_BASE), (Tn)SCALE_LIMIT);
    return scale_by(CAT(unscaled_, F)(x, n), n);
  }
  Un low_bits;
  Tn n = LOG2_OF_BASE == 1 ? nearest(x, &low_bits) : nearest(x, (Tn)LOG2_OF_BASE, &low_bits);
  Tn power = CAT(unscaled_, F)(x, n);
  Tn y = add_to_exponent(power, low_bits);
  T normal_limit = (int)((BIAS - 2) / LOG2_OF_BASE);
  if (UNLIKELY(any_lane(beyond(x, normal_limit)))) {
    // Most such results are 0, infinite or NaN. Those near the ends are scaled in two steps.
    Mask finite = absolute(x) <= limit;
    IN_RARE_LANES(finite && absolute(x) >= normal_limit, y, scale_by(power, n));
    y = finite ? y : at_least(x * INF, 0);
  }
  return y;
}

#pragma each T(float double) N(widths) if(NATIVE)
// e^x = 2^n e^r, with |r| <= ln(2) / 2, or TABLE_LENGTH times less where registers hold a table of
// 2^n. GPUs have an instruction for 2^r in float.
// Measured exp: precise, the worst of AVX512, AVX2, Generic
//   float: 0.89 ulp at 0x1.e81ac8p1; all floats; no backward steps
//   double: 0.89 ulp at -0x1.0e4c1bd3fe11fp6; 10003200 samples
BUILTIN Tn exp(Tn x) {
#if HAS_ACCURATE_EXP2
  return exp2_of_product(x, K(LOG2_E_1), K(LOG2_E_2));
#elif HAS_DISSECTION
  Un index;
  Tn n = nearest_in_table(x, (Tn)K(LOG2_E), &index);
  // For a huge x only n matters, as long as r leaves the power positive and finite.
  Tn r = bounded(reduce_exp(x, n), (T)0.5f);
  return tabled_power(n, index, r, PRECISE ? POLYNOMIAL(r, tabled_exp_series) : HORNER(r, tabled_exp_series));
#else
  return series_exp(x);
#endif
}

// 2^x likewise. Its reduction is exact.
// Measured exp2: precise, the worst of AVX512, AVX2, Generic
//   float: 0.88 ulp at -0x1.f9fc6ap6; all floats; backward steps: 83816
//   double: 0.81 ulp at -0x1.93fa8b2397faap5; 10003200 samples
BUILTIN Tn exp2(Tn x) {
#if HAS_ACCURATE_EXP2
  Mask subnormal = x < 1 - BIAS;
  Tn y = estimate_exp2(subnormal ? x + 64 : x);
  return subnormal ? y * POWER_OF_2(-64) : y;
#elif HAS_DISSECTION
  Tn r = fraction_past(x);
  return tabled_power(x - r, bits_of(x + SHIFTER / TABLE_LENGTH), r, POLYNOMIAL(r, tabled_exp2_series));
#else
  return series_exp2(x);
#endif
}

// 10^x likewise. Only Fast may use a GPU's instruction, which misses the powers of 10.
// Measured exp10: precise, the worst of AVX512, AVX2, Generic
//   float: 0.82 ulp at -0x1.98e334p3; all floats; backward steps: 81
//   double: 0.76 ulp at -0x1.33e046c843288p8; 10003200 samples
BUILTIN Tn exp10(Tn x) {
#if HAS_ACCURATE_EXP2
  if (!PRECISE) return exp2_of_product(x, K(LOG2_10_1), K(LOG2_10_2));
#elif HAS_DISSECTION
  Un index;
  Tn n = nearest_in_table(x, (Tn)K(LOG2_10), &index);
  Tn r = bounded(reduce_exp10(x, n), (T)0.25f);
  return tabled_power(n, index, r, POLYNOMIAL(r, tabled_exp10_series));
#endif
  return series_exp10(x);
}

// (e^x - 1) / 2 = h (e^r - 1) + (h - 1/2) with h = 2^(n - 1), which is finite when the result is.
INLINE Tn half_of_expm1(Tn x) {
#if HAS_DISSECTION
  if (PRECISE) {
    Un index;
    Tn n = nearest_in_table(x, (Tn)K(LOG2_E), &index);
    Tn h = scale_by(table_entry(K(exp2_table_high), index), n - 1);
    // What the table's entry lost to rounding goes into r. Where the last sum cancels, it is exact.
    TwoWord r = two_words(MAD(n, -K(LN_2_1), x), MAD(n, -K(LN_2_2), table_entry(K(exp2_table_low), index)));
    Tn sum = rounded(r);
    TwoWord offset = two_sum(h, (Tn)-0.5f);
    return offset.high + MAD(h, r.high, MAD(h, MAD(sum * sum, POLYNOMIAL(sum, tabled_expm1_series), r.low), offset.low));
  }
#endif
  Un low_bits;
  Tn n = nearest(x, (Tn)K(LOG2_E), &low_bits);
  Tn h = power_of_2(low_bits, -1);
  if (PRECISE) {
    TwoWord offset = fast_two_sum(h, (Tn)-0.5f);
    TwoWord part = scaled(two_word_expm1(reduce_exp_exactly(x, n)), h);
    return rounded(fast_sum(offset.high, plus_small(part, offset.low)));
  }
  Tn r = reduce_exp(x, n);
  return MAD(h, MAD(r * r, POLYNOMIAL(r, expm1_series), r), h - 0.5f);
}

// e^x - 1 = 2^n (e^r - 1) + (2^n - 1), with r as in exp. Below -BITS it is -1.
// Measured expm1: precise, the worst of AVX512, AVX2, Generic
//   float: 0.75 ulp at -0x1.c139bap-7; all floats; no backward steps
//   double: 0.77 ulp at -0x1.c507e1cd4c1b2p-6; 10003200 samples
BUILTIN Tn expm1(Tn x) {
  Tn y = 2 * half_of_expm1(at_most(at_least(x, -BITS), BY_TYPE(89, 710)));
  return absolute(x) < POWER_OF_2(-BITS) ? x : y;
}
