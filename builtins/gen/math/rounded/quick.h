// The quick phase: floats to QUICK_BITS, in one word of double, which no float can overflow or underflow.
//
// A CPU's time here follows how long operations wait for their operands, more than their number. So signs and the
// tests for rare arguments stay beside the longest chain, and never lengthen it.

#include "gen/math/fits/quick.h"

#define Quick CAT(quick_, Tn)

// A register of floats is two of doubles. These call f on each half of their arguments.
#define WIDE(x) CONVERT(doublen, x)
#define IN_DOUBLE(f, a) BY_SHAPE(f(WIDE(a)), (doublen)(f(WIDE(a).lo), f(WIDE(a).hi)))
#define BY_HALVES(f, a, b) BY_SHAPE(f(a, b), (doublen)(f((a).lo, (b).lo), f((a).hi, (b).hi)))
#define IN_DOUBLE_2(f, a, b) BY_HALVES(f, WIDE(a), WIDE(b))

// Up to here two fused parts of pi, or three short ones, leave every float's remainder good to 44 bits.
#define QUICK_ANGLE 0x1p17f

#define ODD_RATIO(x, name) rough_quotient(x * ABOVE(x * x, name), BELOW(x * x, name))

#pragma each T(double) N(widths) if(NATIVE)
// 2^(a b), for |a b| < 1000. Where b is 1 the reduction needs no product.
INLINE Tn short_exp2(Tn a, T b) {
  Un low_bits;
#if HAS_DISSECTION
  Tn n = nearest_in_table(a, (Tn)b, &low_bits);
  Tn r = MAD(a, b, -n);
  Tn scale = scale_by(table_entry(K(exp2_table_high), low_bits), n);
  return MAD(scale * r, POLYNOMIAL(r, quick_tabled_series), scale);
#else
  Tn r = b == 1 ? a - nearest(a, &low_bits) : MAD(a, b, -nearest(a, (Tn)b, &low_bits));
  return add_to_exponent(MAD(r, POLYNOMIAL(r, quick_exp2_series), 1), low_bits);
#endif
}
INLINE Tn short_exp2(Tn x) { return short_exp2(x, 1); }
INLINE Tn short_exp(Tn x) { return short_exp2(x, K(LOG2_E)); }
INLINE Tn short_exp10(Tn x) { return short_exp2(x, K(LOG2_10)); }

// The s in x = 2^*e (1 + s) / (1 - s), for the e of split_normal.
INLINE Tn log_argument(Tn x, private Tn *e) {
  split_normal(x, e);
  Tn power = from_bits((bits_of(x) + (bits_of((Tn)1) - LOWEST_MANTISSA)) & ~MANTISSA_MASK);
  return rough_quotient(x - power, x + power);
}

// log2(x) times a factor.
INLINE Tn short_log2(Tn x, Tn factor) {
  Tn e, s = log_argument(x, &e);
  return MAD(s * factor, POLYNOMIAL(s * s, quick_log2_series), e * factor);
}

INLINE Tn short_pow(Tn x, Tn y) {
  Tn e, s = log_argument(x, &e);
  return short_exp2(MAD(s * y, POLYNOMIAL(s * s, quick_pow_series), e * y));
}

INLINE Tn short_remainder(Tn x, Tn n, float period) {
  Tn r;
  less_multiple_of_pi(x, n, period, &r);
  return r;
}

// sin(x - n pi), negated for an odd number in the low bits. The first part of pi alone moves the series by under
// 2^-38.
INLINE Tn short_shifted_sin(Tn x, Tn n, Un low_bits) {
  Tn r = short_remainder(x, n, 1);
  Tn nearly = FUSED ? MAD(n, -K(FUSED_PI_1), x) : r;
  return flip_sign(r, low_bits << 63) * POLYNOMIAL(nearly * nearly, quick_sin_series);
}

INLINE Tn short_sin(Tn x) {
  Un low_bits;
  Tn n = nearest(x, (Tn)K(INVERSE_PI), &low_bits);
  return short_shifted_sin(x, n, low_bits);
}

// cos((n + 1/2) pi + r) = (-1)^(n + 1) sin(r).
INLINE Tn short_cos(Tn x) {
  Tn n = round_down(x * K(INVERSE_PI));
  return short_shifted_sin(x, n + 0.5f, bits_of(n + (SHIFTER + 1)));
}

INLINE Tn short_tan(Tn x) {
  Un quadrant;
  Tn r = short_remainder(x, nearest(x, (Tn)(2 * K(INVERSE_PI)), &quadrant), 0.5f);
  Tn above = flip_sign(r, quadrant << 63) * ABOVE(r * r, quick_tan);
  Tn below = BELOW(r * r, quick_tan);
  Mask odd = is_odd(quadrant);
  return rough_quotient(odd ? below : above, odd ? above : below);
}

INLINE Tn short_sinpi(Tn x) {
  Un low_bits;
  Tn r = x - nearest(x, &low_bits);
  return flip_sign(r, low_bits << 63) * POLYNOMIAL(r * r, quick_sinpi_series);
}

INLINE Tn short_cospi(Tn x) {
  Tn r = 0.5f - absolute(less_whole_turns(x));
  return r * POLYNOMIAL(r * r, quick_sinpi_series);
}

// base + factor asin(|x|) up to |x| = 1/2, and beyond that base + factor asin(sqrt((1 - |x|) / 2)).
INLINE Tn short_folded_asin(Tn x, Tn factor, Tn base) {
  Tn z = lesser(x * x, MAD(absolute(x), -0.5f, 0.5f));
  return MAD(root(z), factor * POLYNOMIAL(z, quick_asin_series), base);
}

INLINE Tn short_asin(Tn x) {
  Mask folded = absolute(x) > 0.5f;
  return short_folded_asin(x, flip_sign(folded ? (Tn)-2 : (Tn)1, sign_of(x)), flip_sign(WHERE(folded, K(PI) / 2), sign_of(x)));
}

INLINE Tn short_acos(Tn x) {
  Mask folded = absolute(x) > 0.5f;
  return short_folded_asin(x, flip_sign(folded ? (Tn)2 : (Tn)-1, sign_of(x)), folded ? WHERE(x < 0, K(PI)) : (Tn)(K(PI) / 2));
}

INLINE Tn short_atan(Tn x) { return rough_quotient(x * ABOVE(absolute(x), quick_wide_atan), BELOW(absolute(x), quick_wide_atan)); }

// The angle to the nearest axis, added to or taken from that axis's own.
INLINE Tn short_atan2(Tn y, Tn x) {
  Tn a = absolute(x);
  Tn b = absolute(y);
  Mask steep = b > a;
  Tn t = rough_quotient(lesser(a, b), greater(a, b));
  Un sign = sign_of(x) ^ sign_of(y) ^ (steep ? (Un)SIGN_BIT : (Un)0);
  Tn base = flip_sign(steep ? (Tn)(K(PI) / 2) : WHERE(has_sign(x), K(PI)), sign_of(y));
  return base + rough_quotient(flip_sign(t, sign) * ABOVE(t * t, quick_atan), BELOW(t * t, quick_atan));
}

// Past their fits these two have rounded to 1.
INLINE Tn short_tanh(Tn x) { return absolute(x) > 9.0625f ? with_sign_of((Tn)1, x) : ODD_RATIO(x, quick_tanh); }
INLINE Tn short_erf(Tn x) { return absolute(x) > 3.9375f ? with_sign_of((Tn)1, x) : ODD_RATIO(x, quick_erf); }

// erfc(-a) = 2 - erfc(a). The square of a float is exact.
INLINE Tn short_erfc(Tn x) {
  Tn slow = rough_quotient(flip_sign(ABOVE(absolute(x), quick_erfc), sign_of(x)), BELOW(absolute(x), quick_erfc));
  return MAD(slow, short_exp2(x * x, -K(LOG2_E)), WHERE(has_sign(x), 2));
}

// With r near |x|^(-1/3), y = x r^2 and h = 1 - |y| r, the root is y (1 - h)^(-2/3). Up to |h| = 2^-13, that
// binomial series may end at its square.
INLINE Tn short_cbrt(Tn x, Tn r) {
  Tn y = x * (r * r);
  Tn h = MAD(-absolute(x) * r, r * r, 1);
  return MAD(y * h, MAD(h, (T)5 / 9, (T)2 / 3), y);
}

INLINE Tn short_hypot(Tn x, Tn y) { return root(MAD(x, x, y * y)); }

#pragma each T(float) N(widths) if(NATIVE)
// The value counts unless the lane is rare. Subnormal results are rare, except those of an odd function with
// slope 1, which are its argument and so far from any midpoint.
typedef struct {
  doublen value;
  Mask rare;
} Quick;

#define WIDE_K(name) (doublen)K_OF(name, double)

INLINE Quick quick(doublen value, Mask rare) { return (Quick){value, rare}; }

INLINE Quick quick_exp(Tn x) { return quick(IN_DOUBLE(short_exp, x), beyond(x, 87)); }
INLINE Quick quick_exp2(Tn x) { return quick(IN_DOUBLE(short_exp2, x), beyond(x, 126)); }
INLINE Quick quick_exp10(Tn x) { return quick(IN_DOUBLE(short_exp10, x), beyond(x, 37)); }

INLINE Quick quick_logarithm(Tn x, doublen per_bit) {
  return quick(BY_HALVES(short_log2, WIDE(x), per_bit), outside(x, SMALLEST_NORMAL, INF));
}
INLINE Quick quick_log(Tn x) { return quick_logarithm(x, WIDE_K(LN_2)); }
INLINE Quick quick_log2(Tn x) { return quick_logarithm(x, (doublen)1); }
INLINE Quick quick_log10(Tn x) { return quick_logarithm(x, WIDE_K(LOG10_2)); }

// e + (m - 1) log2(e) is over 4/5 of log2(x), so the power is normal.
INLINE Quick quick_power(Tn x, doublen y) {
  Tn e, m = split_normal(x, &e);
  Mask rare = outside(x, SMALLEST_NORMAL, INF) | beyond(CONVERT(Tn, y) * MAD(m - 1, K(LOG2_E), e), 100);
  return quick(BY_HALVES(short_pow, WIDE(x), y), rare);
}
INLINE Quick quick_pow(Tn x, Tn y) { return quick_power(x, WIDE(y)); }
INLINE Quick quick_powr(Tn x, Tn y) { return quick_power(x, WIDE(y)); }

INLINE Quick negated_by(Quick y, Un sign) { return quick(y.value * WIDE(flip_sign((Tn)1, sign)), y.rare); }
INLINE Un sign_if_odd(Tn x, intn n) { return sign_of(x) & AS(Un, n) << 31; }
INLINE Quick quick_pown(Tn x, intn n) { return negated_by(quick_power(absolute(x), WIDE(n)), sign_if_odd(x, n)); }
INLINE Quick quick_rootn(Tn x, intn n) {
  return negated_by(quick_power(flip_sign(x, sign_if_odd(x, n)), 1 / WIDE(n)), sign_if_odd(x, n));
}

INLINE Quick quick_sin(Tn x) { return quick(IN_DOUBLE(short_sin, x), beyond(x, QUICK_ANGLE)); }
INLINE Quick quick_cos(Tn x) { return quick(IN_DOUBLE(short_cos, x), beyond(x, QUICK_ANGLE)); }
INLINE Quick quick_tan(Tn x) { return quick(IN_DOUBLE(short_tan, x), beyond(x, QUICK_ANGLE)); }
// The zeros are rare too, for their signs.
INLINE Quick quick_sinpi(Tn x) { return quick(IN_DOUBLE(short_sinpi, x), !(absolute(x - round_even(x)) > SMALLEST_NORMAL)); }
INLINE Quick quick_cospi(Tn x) { return quick(IN_DOUBLE(short_cospi, x), (Mask)0); }

INLINE Quick quick_asin(Tn x) { return quick(IN_DOUBLE(short_asin, x), (Mask)0); }
INLINE Quick quick_acos(Tn x) { return quick(IN_DOUBLE(short_acos, x), (Mask)0); }
INLINE Quick quick_atan(Tn x) { return quick(IN_DOUBLE(short_atan, x), beyond(x, 0x1p100f)); }
INLINE Quick quick_atan2(Tn y, Tn x) {
  return quick(IN_DOUBLE_2(short_atan2, y, x), !(absolute(y) * 0x1p100f > absolute(x)) | is_infinity(absolute(y)));
}

INLINE Quick in_half_turns(Quick angle, Mask tiny) { return quick(angle.value * WIDE_K(INVERSE_PI), angle.rare | tiny); }
INLINE Quick quick_asinpi(Tn x) { return in_half_turns(quick_asin(x), absolute(x) < 4 * SMALLEST_NORMAL); }
INLINE Quick quick_acospi(Tn x) { return in_half_turns(quick_acos(x), (Mask)0); }
INLINE Quick quick_atanpi(Tn x) { return in_half_turns(quick_atan(x), absolute(x) < 4 * SMALLEST_NORMAL); }
INLINE Quick quick_atan2pi(Tn y, Tn x) { return in_half_turns(quick_atan2(y, x), (Mask)0); }

INLINE Quick quick_tanh(Tn x) { return quick(IN_DOUBLE(short_tanh, x), (Mask)0); }
INLINE Quick quick_erf(Tn x) { return quick(IN_DOUBLE(short_erf, x), absolute(x) < SMALLEST_NORMAL); }
INLINE Quick quick_erfc(Tn x) { return quick(IN_DOUBLE(short_erfc, x), beyond(x, 9)); }
INLINE Quick quick_cbrt(Tn x) { return quick(IN_DOUBLE_2(short_cbrt, x, inverse_cbrt(absolute(x))), is_abnormal(x)); }

INLINE Quick quick_hypot(Tn x, Tn y) {
  return quick(IN_DOUBLE_2(short_hypot, x, y), outside(absolute(x) + absolute(y), 2 * SMALLEST_NORMAL, INF));
}
