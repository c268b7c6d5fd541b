// sinh, cosh and tanh.

#include "approximated.h"
#include "exp.h"
#include "pieces.h"
#include "gen/math/fits/hyperbolic.h"

#pragma each T(float double) N(widths) if(NATIVE)
// sinh(a) or cosh(a) for a >= 0, by the addition formulas over a = n ln(2) + r:
// f(a) = f(n ln(2)) cosh(r) + f'(n ln(2)) sinh(r). The two powers of 2 are a quarter of their true size,
// which keeps them finite past the end of the range.
INLINE Tn sinh_or_cosh(Tn a, bool cosine) {
  a = at_most(a, BY_TYPE(90, 711));
  Un low_bits;
  TwoWord r = reduce_exp_exactly(a, nearest(a, (Tn)K(LOG2_E), &low_bits));
  Tn up = power_of_2(low_bits, -3);
  Tn down = from_bits(bits_of((Tn)POWER_OF_2(-6)) + bits_of((Tn)1) - bits_of(lesser(up, (Tn)POWER_OF_2(BITS))));
  TwoWord value = fast_two_sum(up, cosine ? down : -down);
  TwoWord slope = fast_two_sum(up, cosine ? -down : down);

  Tn z = PRECISE ? MAD(r.high, r.high, 2 * r.high * r.low) : r.high * r.high;
  Tn cosh_r_less_1 = z * POLYNOMIAL(z, cosh_series);
  if (PRECISE) {
    TwoWord linear = two_word_mul_add(slope.high, r.high, value.high);
    Tn small = MAD(slope.low, r.high, value.low) + linear.low;
    small = MAD(slope.high, MAD(r.high * z, POLYNOMIAL(z, sinh_series), r.low), small);
    return 4 * (linear.high + MAD(value.high, cosh_r_less_1, small));
  }
  Tn sinh_r = MAD(r.high * z, POLYNOMIAL(z, sinh_series), r.high);
  if (cosine) return 4 * (value.high + MAD(slope.high, sinh_r, value.high * cosh_r_less_1));
  return 4 * MAD(slope.high, sinh_r, MAD(value.high, cosh_r_less_1, value.high));
}

#if HAS_DISSECTION
// cosh(a) by the same formula, for a multiple n of 1 / TABLE_LENGTH. All but 2^n and 2^-n is then small.
INLINE Tn tabled_cosh(Tn a) {
  Un index;
  Tn n = nearest_in_table(a, (Tn)K(LOG2_E), &index);
  Tn r = reduce_exp(a, n);
  Tn z = r * r;
  Tn up = scale_by(table_entry(K(exp2_table_high), index), n - 3);
  Tn down = scale_by(table_entry(K(exp2_table_high), -index), -3 - n);
  Tn sinh_r = MAD(r * z, POLYNOMIAL(z, tabled_sinh_series), r);
  Tn cosh_r_less_1 = z * POLYNOMIAL(z, tabled_cosh_series);
  if (!PRECISE) return 4 * MAD(up - down, sinh_r, MAD(up + down, cosh_r_less_1, up + down));
  // The smaller power is under half of the sum, so its rounding errors count little.
  Tn small = MAD(up + down, cosh_r_less_1, up * table_entry(K(exp2_table_low), index));
  return 4 * (up + (down + MAD(up - down, sinh_r, small)));
}
#endif

// cosh(a) = cosh(n ln(2)) cosh(r) + sinh(n ln(2)) sinh(r), with |r| <= ln(2) / 2.
// Measured cosh: precise, the worst of AVX512, AVX2, Generic
//   float: 0.76 ulp at 0x1.3c24b8p-1; all floats; backward steps: 152
//   double: 0.75 ulp at -0x1.871925b2c121ap-22; 10003200 samples
BUILTIN Tn cosh(Tn x) {
#if HAS_DISSECTION
  return tabled_cosh(at_most(absolute(x), BY_TYPE(90, 711)));
#else
  return sinh_or_cosh(absolute(x), true);
#endif
}

// sinh(a) = sinh(n ln(2)) cosh(r) + cosh(n ln(2)) sinh(r), likewise. A tiny a would underflow in that.
// Measured sinh: precise, the worst of AVX512, AVX2, Generic
//   float: 0.80 ulp at 0x1.675464p-2; all floats; no backward steps
//   double: 0.82 ulp at 0x1.6ecc1f803b77dp-2; 10003200 samples
BUILTIN Tn sinh(Tn x) {
  Tn a = absolute(x);
  Tn y = sinh_or_cosh(a, false);
  return flip_sign(a < POWER_OF_2(-BITS) ? a : y, sign_of(x));
}

// (less + more t) / (more + less t) under 1 ulp, and the reciprocal of that divisor.
INLINE Tn tanh_of_sum(Tn less, Tn more, TwoWord t, private Tn *inverse) {
  if (PREFERS_LEAN) {
    *inverse = reciprocal(MAD(less, rounded(t), more));
    // The residual is linear in t, and so short a quotient makes its two coefficients exact where they count.
    Tn q = leading_half(MAD(more, rounded(t), less) * *inverse);
    Tn slope = MAD(-q, less, more);
    Tn intercept = MAD(-q, more, less);
    return MAD(MAD(slope, t.low, MAD(slope, t.high, intercept)), *inverse, q);
  }
  TwoWord above = two_word_mul_add(more, t.high, less);
  TwoWord below = two_word_mul_add(less, t.high, more);
  above.low = MAD(more, t.low, above.low);
  below.low = MAD(less, t.low, below.low);
  *inverse = reciprocal(rounded(below));
  return rounded_quotient(above, below, *inverse);
}

// The addition formula over a = n ln(2) / 2 + r, where tanh(n ln(2) / 2) = (2^n - 1) / (2^n + 1).
// An error in r grows with n, but the result's sensitivity to it falls faster.
INLINE Tn tanh_by_addition(Tn a) {
  Un low_bits;
  // Precise lets n lag, which keeps the numerator above 1/2 for n = 1, as two_word_mul_add needs.
  Tn n = nearest(PRECISE && !PREFERS_LEAN ? a - 0.01f : a, (Tn)(2 * K(LOG2_E)), &low_bits);
  Tn less = power_of_2(low_bits, 0) - 1;
  Tn more = power_of_2(low_bits, 0) + 1;
  if (!PRECISE) {
    Tn r = MAD(n, -K(HALF_LN_2), a);
    Tn z = small_square(r);
    // Where it is free, a tiny excess keeps subnormals from the division, which is slow on them.
    Tn cube = PREFERS_FUSED_PRODUCTS ? MAD(r, z, -WELL_SCALED_LOW) : r * z;
    Tn t = MAD(cube, POLYNOMIAL(z, tanh_series), r);
    Tn y = quotient(MAD(more, t, less), MAD(less, t, more));
    return PREFERS_FUSED_PRODUCTS ? lesser(a, y) : y;
  }
  // Float's ln(2) happens to be good to 28 bits, and leaves an exact r.
  bool is_split = !PREFERS_LEAN || BITS == 64;
  Tn most = MAD(n, is_split ? -0.5f * K(LN_2_1) : -K(HALF_LN_2), a);
  Tn r = is_split ? MAD(n, -0.5f * K(LN_2_2), most) : most;
  // tanh(r) = most + rest.
  Tn rest = MAD(r * (r * r), POLYNOMIAL(r * r, precise_tanh_series), is_split ? n * (-0.5f * K(LN_2_2)) : -0.0f);
  Tn inverse;
  Tn y = tanh_of_sum(less, more, two_words(most, rest), &inverse);
  // Near 1 the distance from 1 is computed instead, which rounding errors cannot turn back. A double needs that
  // only where 2^n + 1 is inexact.
  Tn near_1 = MAD(MAD(most + rest, 2, -2), inverse, 1);
  if (BITS == 32 || N == 1) return a > BY_TYPE(3, 17) ? near_1 : y;
  IN_RARE_LANES(a > 17, y, near_1);
  return y;
}

// By addition, or piece by piece where registers hold 32 floats. A GPU's exp2 gives
// 1 - 2 / (e^2a + 1), from where that no longer cancels: 0.55 in Fast and 1 in Precise.
// Measured tanh: precise, the worst of AVX512, AVX2, Generic
//   float: 0.69 ulp at 0x1.f83a4ap-1; all floats; no backward steps
//   double: 0.59 ulp at 0x1.da3c9e9bb6bc4p-4; 10003200 samples
BUILTIN Tn tanh(Tn x) {
#if HAS_ACCURATE_EXP2
  if (PRECISE ? VENDOR_ERRS(tanh, 1.5f) : !PREFERS_ONE_PATH) {
    Tn z = x * x;
    Tn far = MAD(reciprocal(estimate_exp2(absolute(x) * (2 * K(LOG2_E))) + 1), -2, 1);
    Tn p = PRECISE ? POLYNOMIAL(z, widest_tanh_series) : POLYNOMIAL(z, wide_tanh_series);
    return z < (PRECISE ? 1 : 0.3025f) ? MAD(MAD(x, z, 0), p, x) : with_sign_of(far, x);
  }
#elif TABLE_BITS == 1024 && BITS == 32
  if (PRECISE) return flip_sign(saturating_curve(absolute(x), K(tanh_wide)), sign_of(x));
#endif
  return flip_sign(tanh_by_addition(at_most(absolute(x), BY_TYPE(10, 20))), sign_of(x));
}
