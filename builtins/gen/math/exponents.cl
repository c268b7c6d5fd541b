// frexp, ldexp, ilogb and logb. All are exact.

#include "exponents.h"

#pragma each T(float double) N(widths) if(NATIVE)
// While 2^n is normal, one product is enough.
BUILTIN Tn ldexp(Tn x, intn n) {
  if (PREFERS_ONE_PATH) return load_exponent(x, n);
  Tn y = x * add_to_exponent((Tn)1, CONVERT(Un, n));
  Mask far = CONVERT(Mask, n < 1 - BIAS || n > BIAS);
  IN_RARE_LANES(far, y, load_exponent(x, n));
  return y;
}

BUILTIN Tn frexp(Tn x, private intn *exponent) {
  Mask ordinary = is_ordinary(x);
  intn e = exponent_of(x);
  Tn m = mantissa_of(x);
  *exponent = INT_LANES(ordinary) ? e : (intn)0;
  return ordinary ? m : x;
}

INLINE intn ilogb_anywhere(Tn x) {
  intn e = exponent_of(x) - 1;
  e = INT_LANES(is_ordinary(x)) ? e : (intn)FP_ILOGB0;
  e = INT_LANES(is_infinity(absolute(x))) ? (intn)INT_MAX : e;
  return INT_LANES(x != x) ? (intn)FP_ILOGBNAN : e;
}

BUILTIN intn ilogb(Tn x) {
  if (N == 1 || UNLIKELY(any_lane(outside(absolute(x), SMALLEST_NORMAL, INF)))) return ilogb_anywhere(x);
  return CONVERT(intn, bits_of(absolute(x)) >> MANTISSA_BITS) - BIAS;
}

BUILTIN Tn logb(Tn x) {
  Tn e = CONVERT(Tn, exponent_of(x) - 1);
  return is_ordinary(x) ? e : absolute(x) < 1 ? (Tn)-INF : absolute(x);
}
