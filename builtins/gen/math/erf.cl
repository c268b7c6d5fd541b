// erf.

#include "approximated.h"
#include "exp.h"
#include "pieces.h"
#include "gen/math/fits/erf.h"

#pragma each T(float double) N(widths) if(NATIVE)
// x times one rational function of x^2. Past the fit the ratio stays put while x grows, so the product
// leaves [-1, 1] and is held there.
INLINE Tn fast_erf(Tn x) {
  Tn z = lesser(small_square(x), (Tn)BY_TYPE(15, 34.5f));
  return at_least(at_most(rough_quotient(x * ABOVE(z, erf_ratio), BELOW(z, erf_ratio)), 1), -1);
}

#if VECTOR_BITS && !defined(SAME_BITS)
INLINE Tn precise_erf(Tn a) {
#if TABLE_BITS == 1024
  return saturating_curve(a, K(erf_wide));
#elif TABLE_BITS == 256
  return saturating_curve(a, K(erf_narrow));
#else
  return saturating_curve(a, K(erf_rows));
#endif
}
#elif BITS == 32
// GPUs are slow with tables. a + a P(a^2) for small a, and beyond that 1 - 2^Q(a).
INLINE Tn precise_erf(Tn a) {
  if (a >= K(ERF_KNEE)) return 1 - estimate_exp2(POLYNOMIAL(lesser(a, (Tn)4) - K(ERF_KNEE), erf_exponent));
  // An unfused a P could be flushed where a is not.
  Tn p = POLYNOMIAL(a * a, erf_series);
  return FUSED ? MAD(a, p, a) : a * (p + 1);
}
#else
// 1 - e^-(a + a Q(a)) = (1 - 2^n) - 2^n (e^r - 1), as good as a GPU's vendor's.
INLINE Tn rough_erf(Tn a) {
  Tn q = HORNER(a, erf_exponent);
  Un low_bits;
  Tn n = nearest(MAD(a, q, a), (Tn)-K(LOG2_E), &low_bits);
  TwoWord r = two_word_mul_add(-a, q, MAD(n, -K(LN_2_1), -a));
  r.low = MAD(n, -K(LN_2_2), r.low);
  Tn sum = rounded(r);
  Tn scale = power_of_2(low_bits, 0);
  return MAD(-scale, r.high + MAD(sum * sum, POLYNOMIAL(sum, expm1_series), r.low), 1 - scale);
}

// The same under 1 ulp. Most of Q(a) is 5a/8, which has two words.
INLINE Tn precise_erf(Tn a) {
  a = at_most(a, 5.9375f);
  if (VENDOR_ERRS(erf, 1.1f)) return rough_erf(a);
  TwoWord q = plus_small(two_product(a, (Tn)0.625f), CAREFUL_POLYNOMIAL(a, erf_exponent_rest));
  TwoWord t = product(q, -a);
  Un low_bits;
  Tn n = nearest(rounded(t) - a, (Tn)K(LOG2_E), &low_bits);
  TwoWord r = fast_sum(MAD(n, -K(LN_2_1), -a), t);
  TwoWord less_1 = two_word_expm1(normalized(two_words(r.high, MAD(n, -K(LN_2_2), r.low))));
  Tn scale = power_of_2(low_bits, 0);
  TwoWord linear = two_word_mul_add(-scale, less_1.high, 1 - scale);
  return linear.high + MAD(-scale, less_1.low, linear.low);
}
#endif

// Precise is min(|x|, 1) or so plus a polynomial, piece by piece, on CPUs. It rounds to 1 from 3.92 on in
// float, and 5.87 in double.
// Measured erf: precise, the worst of AVX512, AVX2, Generic
//   float: 0.75 ulp at 0x1.93d6f4p0; all floats; no backward steps
//   double: 0.77 ulp at -0x1.b0bcb565ac26ep-1023; 10003200 samples
BUILTIN Tn erf(Tn x) { return PRECISE ? flip_sign(precise_erf(absolute(x)), sign_of(x)) : fast_erf(x); }
