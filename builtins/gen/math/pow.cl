// pow, powr, pown and rootn, as the exponential of y times a logarithm in two words.

#include "approximated.h"
#include "pow.h"

#if PREFERS_ONE_PATH
#define GENERAL INLINE
#else
#define GENERAL RARE
#endif

#pragma each T(float double) N(widths) if(NATIVE)
// x^(y + y_low) for any x and y. Infinities and NaNs flow through the product y log(x), which gives
// exactly the special cases of powr.
SHARED Tn power(Tn x, Tn y, Tn y_low) {
  Tn e, m = split(x, &e);
  if (PRECISE) {
    TwoWord log_x = extended_log(m, e);
    TwoWord t = product(two_words(y, y_low), log_x);
    // An infinite e makes both words NaN.
    Tn bits = y * (below_infinity(absolute(e)) ? log_x.high * K(LOG2_E) : e);
    Tn n = round_even(greater(lesser(bits, (Tn)SCALE_LIMIT), (Tn)-SCALE_LIMIT));
    return scale_by(absolute(bits) >= SCALE_LIMIT ? (Tn)1 : rounded(two_word_exp(t, n)), n);
  }
  TwoWord log2_x = extended_log2(m, e, true);
  Tn sum = log2_x.high + lesser(log2_x.low, (Tn)1); // An infinite e makes the low word NaN.
  Tn bits = y * sum;
  Tn n = round_even(greater(lesser(bits, (Tn)SCALE_LIMIT), (Tn)-SCALE_LIMIT));
  Tn r = MAD(y_low, sum, MAD(y, log2_x.low, cancelling_mul_add(y, log2_x.high, -n)));
  return scale_by(exp2_near_0(absolute(bits) >= SCALE_LIMIT ? (Tn)0 : r), n);
}

#if HAS_DISSECTION
// x^y for finite x > 0, wherever *rare comes back false: for |y| < 1024. Both halves look up tables.
INLINE Tn ordinary_power(Tn x, Tn y, private Mask *rare) {
  Tn e;
  Un index;
  Tn r = split_for_table(x, &e, &index);
  // Precise has two words for ln(1 + r) = (r - r^2 / 2) + r^3 P(r).
  TwoWord quadratic = two_word_mul_add(-0.5f * r, r, r);
  Tn lead = PRECISE ? quadratic.high : r;
  TwoWord log2_x = two_word_mul_add(lead, (Tn)K(LOG2_E), e + table_entry(K(log2_table_high), index));
  Tn small = table_entry(K(log2_table_low), index);
  if (PRECISE) {
    small = MAD(lead, K(LOG2_E_1) - K(LOG2_E) + K(LOG2_E_2), small) + log2_x.low;
    small = MAD(MAD(r * r * r, POLYNOMIAL(r, tabled_pow_series), quadratic.low), K(LOG2_E), small);
  } else {
    small = MAD(r, POLYNOMIAL(r, tabled_log2_series), small + log2_x.low);
  }

  Tn n = nearest_in_table(log2_x.high + small, y, &index);
  Tn rest = MAD(y, small, MAD(y, log2_x.high, -n));
  *rare = beyond(y, 1024);
  return tabled_power(n, index, rest, HORNER(rest, tabled_exp2_series));
}
#else
// x^y for normal x > 0, wherever *rare comes back false: for a result well inside the normal range.
INLINE Tn ordinary_power(Tn x, Tn y, private Mask *rare) {
  Tn e, m = split_normal(x, &e);
  Un low_bits;
  if (PRECISE) {
    TwoWord t = product(extended_log(m, e), y);
    Tn n = nearest(t.high, (Tn)K(LOG2_E), &low_bits);
    *rare = beyond(t.high, (int)((BIAS - 2) / K(LOG2_E)));
    return add_to_exponent(rounded(two_word_exp(t, n)), low_bits);
  }
  TwoWord log2_x = extended_log2(m, e, false);
  Tn n = nearest(rounded(log2_x), y, &low_bits);
  Tn r = MAD(y, log2_x.low, cancelling_mul_add(y, log2_x.high, -n));
  *rare = beyond(FUSED ? n : y * rounded(log2_x), BIAS - 2);
  if (BITS == 64) *rare |= beyond(y, MODERATE_EXPONENT);
  return add_to_exponent(exp2_near_0(r), low_bits);
}
#endif

// Whether ordinary_power cannot take x. Its tables take subnormals.
INLINE Mask is_unusual_base(Tn x) { return outside(x, HAS_DISSECTION ? AS(T, WORD(1)) : SMALLEST_NORMAL, INF); }

// The sign of x where n is odd.
INLINE Un sign_if_odd(Tn x, intn n) { return bits_of(x) & CONVERT(Un, n) << (BITS - 1); }

// n exactly. Only float needs the second word. The name holds the type, which the argument does not.
#define INTEGER_IN_TWO_WORDS CAT(integer_in_two_, T)
INLINE TwoWord INTEGER_IN_TWO_WORDS(intn n) {
  if (BITS == 64) return two_words(CONVERT(Tn, n), (Tn)0);
  return fast_two_sum(CONVERT(Tn, n & ~0xff), CONVERT(Tn, n & 0xff));
}

// x^y from p = |x|^y, for a finite x with its sign set: real only if y is whole, and negative if y is odd.
INLINE Tn with_negative_base(Tn p, Tn y) {
  Mask whole = round_even(y) == y;
  Mask even = round_even(0.5f * y) == 0.5f * y;
  return whole ? (even ? p : -p) : (Tn)NOT_A_NUMBER;
}

GENERAL Tn powr_anywhere(Tn x, Tn y) { return power(x, y, (Tn)0); }

GENERAL Tn pow_anywhere(Tn x, Tn y) {
  Tn a = absolute(x);
  Tn p = power(a, y, (Tn)0);
  // 0^0 is NaN so far, which a kernel's finite-math option may keep the last test from seeing.
  if (any_lane(has_sign(x) || y == 0 || p != p)) {
    Mask whole = round_even(y) == y;
    Mask odd = whole && round_even(0.5f * y) != 0.5f * y;
    p = odd ? with_sign_of(p, x) : p;
    p = !whole && x < 0 && !is_infinity(a) ? (Tn)NOT_A_NUMBER : p;
    p = y == 0 || x == 1 || (a == 1 && is_infinity(absolute(y))) ? (Tn)1 : p;
  }
  return p;
}

GENERAL Tn pown_anywhere(Tn a, intn n) {
  TwoWord y = INTEGER_IN_TWO_WORDS(n);
  Tn p = power(a, y.high, y.low);
  return y.high == 0 ? (Tn)1 : p;
}

// x^y = e^(y ln|x|), or in base 2. The usual arguments skip the care for subnormals and special cases.
// Measured pow: precise, the worst of AVX512, AVX2, Generic
//   float: 0.79 ulp at 0x1.e132dp-1, 0x1.60bed4p10; 10003200 samples
//   double: 0.78 ulp at 0x1.6a286117acb74p1, -0x1.54a28526c87c6p9; 10003200 samples
BUILTIN Tn pow(Tn x, Tn y) {
  if (PREFERS_ONE_PATH) return pow_anywhere(x, y);
  Mask rare;
  Tn p = ordinary_power(absolute(x), y, &rare);
  if (UNLIKELY(any_lane(rare | is_unusual_base(x)))) {
    p = x < 0 ? with_negative_base(p, y) : p;
    // One NaN should not slow a whole vector.
    p = x != x ? x : p;
    rare |= is_unusual_base(absolute(x)) & (x == x | y == 0);
    IN_RARE_LANES(rare, p, pow_anywhere(x, y));
  }
  return p;
}

// The same for x >= 0.
// Measured powr: precise, the worst of AVX512, AVX2, Generic
//   float: 0.79 ulp at 0x1.e132dp-1, 0x1.60bed4p10; 10003200 samples
//   double: 0.78 ulp at 0x1.6a286117acb74p1, -0x1.54a28526c87c6p9; 10003200 samples
BUILTIN Tn powr(Tn x, Tn y) {
  if (PREFERS_ONE_PATH) return powr_anywhere(x, y);
  Mask rare;
  Tn p = ordinary_power(x, y, &rare);
  rare |= is_unusual_base(x);
  IN_RARE_LANES(rare, p, powr_anywhere(x, y));
  return p;
}

// The same for an int, which a float holds exactly only below 2^24.
// Measured pown: precise, the worst of AVX512, AVX2, Generic
//   float: 0.80 ulp at 0x1.001c88p0, 0xfffced28; 10003200 samples
//   double: 0.83 ulp at 0x1.6a09e667f3bcep-1, 0xfffff804; 10003200 samples
BUILTIN Tn pown(Tn x, intn n) {
  if (PREFERS_ONE_PATH) return flip_sign(pown_anywhere(absolute(x), n), sign_if_odd(x, n));
  Mask rare;
  Tn y = CONVERT(Tn, n);
  Tn p = ordinary_power(absolute(x), y, &rare);
  rare |= is_unusual_base(absolute(x)) | beyond(y, POWER_OF_2(24));
  IN_RARE_LANES(rare, p, pown_anywhere(absolute(x), n));
  return flip_sign(p, sign_if_odd(x, n));
}

// x^(1 / n), with the reciprocal in two words.
// Measured rootn: precise, the worst of AVX512, AVX2, Generic
//   float: 0.75 ulp at 0x1.fc73dcp126, 0xffffffff; 10003200 samples
//   double: 0.75 ulp at -0x1.aa1b5eb3b5a1ap1022, 0xffffffff; 10003200 samples
BUILTIN Tn rootn(Tn x, intn n) {
  TwoWord degree = INTEGER_IN_TWO_WORDS(n);
  Tn y = reciprocal(degree.high);
  Tn y_low = MAD(-y, degree.low, cancelling_mul_add(-y, degree.high, (Tn)1)) * y;
  Un sign = sign_if_odd(x, n);
  Tn p = flip_sign(power(absolute(x), y, y_low), sign);
  return degree.high == 0 || (x < 0 && sign == 0) ? (Tn)NOT_A_NUMBER : p;
}
