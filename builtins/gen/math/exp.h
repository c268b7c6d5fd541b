// The parts of exponentials: b^x = 2^n * b^r, with n the integer nearest x log2(b).

#include "polynomial.h"
#include "gen/math/fits/exp.h"
#include "gen/math/fits/tables.h"

#pragma each T(float double) N(widths) if(NATIVE)
// x - n ln(2) and x - n log10(2). The first product and difference are exact.
INLINE Tn reduce_exp(Tn x, Tn n) { return MAD(n, -K(LN_2_2), MAD(n, -K(LN_2_1), x)); }
INLINE Tn reduce_exp10(Tn x, Tn n) { return MAD(n, -K(LOG10_2_2), MAD(n, -K(LOG10_2_1), x)); }
INLINE Tn reduce_exp2(Tn x, Tn n) { return x - n; }

// x - n ln(2) in two words, of which the low one is under 2^-11, and the same made normal.
INLINE TwoWord reduce_exp_in_two(Tn x, Tn n) { return two_words(MAD(n, -K(LN_2_1), x), n * -K(LN_2_2)); }
INLINE TwoWord reduce_exp_exactly(Tn x, Tn n) {
  Tn most = MAD(n, -K(LN_2_1), x);
  Tn r = MAD(n, -K(LN_2_2), most);
  return two_words(r, MAD(n, -K(LN_2_2), most - r));
}

// e^r for |r| <= ln(2) / 2, under 1 ulp if FUSED.
INLINE Tn one_word_exp(Tn r) { return MAD(r, MAD(r, CAREFUL_POLYNOMIAL(r, expm1_series), 1), 1); }

// e^r = (1 + r) + r^2 P(r) for such r, given the first part. Good to a quarter of an ulp.
INLINE TwoWord plus_higher_terms_of_exp(TwoWord linear, Tn r) {
  return two_words(linear.high, MAD(r * r, POLYNOMIAL(r, expm1_series), linear.low));
}

// The same for an r whose low word is under 2^-11.
INLINE TwoWord two_word_exp(TwoWord r) { return plus_higher_terms_of_exp(fast_sum((Tn)1, r), rounded(r)); }

// e^r - 1 = (r + r^2 / 2) + r^3 P(r), for normal r of that size. Good to a tenth of an ulp.
INLINE TwoWord two_word_expm1(TwoWord r) {
  TwoWord quadratic = two_word_mul_add(0.5f * r.high, r.high, r.high);
  Tn small = MAD(r.low, quadratic.high, r.low) + quadratic.low;
  return two_words(quadratic.high, MAD(r.high * r.high * r.high, POLYNOMIAL(r.high, exp_cubic_series), small));
}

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
  Tn below, above = CAT(fraction_of_, F)(r, (T)1, &below);
  return above / below;
#else
  return CAT(scaled_, F)(r, (T)1);
#endif
}

#pragma each T(float double) N(widths) if(NATIVE)
// 2^(n + offset) for the n in the low bits, if that is normal.
INLINE Tn power_of_2(Un low_bits, int offset) { return add_to_exponent((Tn)POWER_OF_2(offset), low_bits); }

#if HAS_DISSECTION
// 2^n (1 + excess), where n is a multiple of 1 / TABLE_LENGTH whose numerator is in the low bits of
// `index`, and excess = r P is small. scale_by takes the floor of n.
INLINE Tn tabled_power(Tn n, Un index, Tn r, Tn p) {
  Tn high = table_entry(K(exp2_table_high), index);
  if (!PRECISE) return scale_by(MAD(small_product(high, r), p, high), n);
  return scale_by(MAD(high, MAD(r, p, table_entry(K(exp2_table_low), index)), high), n);
}

// The multiple of 1 / TABLE_LENGTH nearest x * factor, and its numerator in the low bits of *index.
INLINE Tn nearest_in_table(Tn x, Tn factor, private Un *index) {
  Tn shifted = MAD(x, factor, SHIFTER / TABLE_LENGTH);
  *index = bits_of(shifted);
  return shifted - SHIFTER / TABLE_LENGTH;
}
#endif

#if HAS_ACCURATE_EXP2
// 2^(x (high + low)) on the hardware's exp2. Both parts are positive, so that infinities pass through.
INLINE Tn exp2_of_product(Tn x, T high, T low) {
#if HAS_SCALING
  Tn n = greater(lesser(rint(x * high), 2 * BIAS), -2 * BIAS);
  return scale_by(estimate_exp2(MAD(x, low, MAD(x, high, -n))), n);
#else
  // Keeping 2^n normal leaves overflow and gradual underflow to the last product.
  Tn shifted = greater(lesser(MAD(x, high, SHIFTER + BIAS), SHIFTER + 2 * BIAS), SHIFTER + 1);
  Tn r = MAD(x, low, MAD(x, high, SHIFTER + BIAS - shifted));
  return estimate_exp2(r) * from_bits(bits_of(shifted) << MANTISSA_BITS);
#endif
}
#endif
