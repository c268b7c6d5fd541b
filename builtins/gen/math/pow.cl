// pow, powr, pown and rootn, as 2^(y log2(x)). Allowed: 16 ulp; docs/accuracy.md has the measured errors.

#include "pow.h"

#if PREFERS_ONE_PATH
#define GENERAL INLINE
#else
#define GENERAL RARE
#endif

#pragma each T(float double) N(widths) if(NATIVE)
// x^(y + y_low) for any x and y. Infinities and NaNs flow through the product y log2(x), which gives
// exactly the special cases of powr.
SHARED Tn power(Tn x, Tn y, Tn y_low) {
  Tn e, m = split(x, &e), low, high = extended_log2(m, e, true, &low);
  Tn log2_x = high + lesser(low, (Tn)1), t = y * log2_x; // An infinite e makes `low` NaN.
  Tn n = round_even(greater(lesser(t, (Tn)SCALE_LIMIT), (Tn)-SCALE_LIMIT));
  Tn r = MAD(y_low, log2_x, MAD(y, low, cancelling_mul_add(y, high, -n)));
  return scale_by(exp2_near_0(absolute(t) >= SCALE_LIMIT ? (Tn)0 : r), n);
}

// x^y wherever *rare comes back false: for positive normal x and a result well inside the normal range.
INLINE Tn ordinary_power(Tn x, Tn y, private Mask *rare) {
  Tn e, m = split_normal(x, &e), low, high = extended_log2(m, e, false, &low);
  Un low_bits;
  Tn n = nearest(high + low, y, &low_bits), r = MAD(y, low, cancelling_mul_add(y, high, -n));
  *rare = outside(x, SMALLEST_NORMAL, INF) | beyond(FUSED ? n : y * (high + low), BIAS - 2);
  if (BITS == 64) *rare |= beyond(y, MODERATE_EXPONENT);
  return add_to_exponent(exp2_near_0(r), low_bits);
}

// The sign of x where n is odd.
INLINE Un sign_if_odd(Tn x, intn n) { return bits_of(x) & CONVERT(Un, n) << (BITS - 1); }

// n as the result plus *low. Only float needs the second word.
INLINE Tn integer_in_two(intn n, private Tn *low) {
  *low = 0;
  if (BITS == 64) return CONVERT(Tn, n);
  Tn top = CONVERT(Tn, n & ~0xff), bottom = CONVERT(Tn, n & 0xff), sum = top + bottom;
  *low = bottom - (sum - top);
  return sum;
}

GENERAL Tn powr_anywhere(Tn x, Tn y) { return power(x, y, (Tn)0); }

GENERAL Tn pow_anywhere(Tn x, Tn y) {
  Tn a = absolute(x), p = power(a, y, (Tn)0);
  if (any_lane(has_sign(x) || p != p)) {
    Mask whole = round_even(y) == y, odd = whole && round_even(0.5f * y) != 0.5f * y;
    p = odd ? with_sign_of(p, x) : p;
    p = !whole && x < 0 && !is_infinity(a) ? (Tn)NOT_A_NUMBER : p;
    p = y == 0 || x == 1 || (a == 1 && is_infinity(absolute(y))) ? (Tn)1 : p;
  }
  return p;
}

GENERAL Tn pown_anywhere(Tn a, intn n) {
  Tn y_low, y = integer_in_two(n, &y_low), p = power(a, y, y_low);
  return y == 0 ? (Tn)1 : p;
}

BUILTIN Tn pown(Tn x, intn n) {
  if (PREFERS_ONE_PATH) return flip_sign(pown_anywhere(absolute(x), n), sign_if_odd(x, n));
  Mask rare;
  Tn y = CONVERT(Tn, n), p = ordinary_power(absolute(x), y, &rare);
  rare |= beyond(y, POWER_OF_2(24));
  IN_RARE_LANES(rare, p, pown_anywhere(absolute(x), n));
  return flip_sign(p, sign_if_odd(x, n));
}

BUILTIN Tn rootn(Tn x, intn n) {
  Tn degree_low, degree = integer_in_two(n, &degree_low), y = reciprocal(degree);
  Tn y_low = MAD(-y, degree_low, cancelling_mul_add(-y, degree, (Tn)1)) * y;
  Un sign = sign_if_odd(x, n);
  Tn p = flip_sign(power(absolute(x), y, y_low), sign);
  return degree == 0 || (x < 0 && sign == 0) ? (Tn)NOT_A_NUMBER : p;
}

#pragma each F(pow powr) T(float double) N(widths) if(NATIVE)
BUILTIN Tn F(Tn x, Tn y) {
  if (PREFERS_ONE_PATH) return CAT(F, _anywhere)(x, y);
  Mask rare;
  Tn p = ordinary_power(x, y, &rare);
  IN_RARE_LANES(rare, p, CAT(F, _anywhere)(x, y));
  return p;
}
