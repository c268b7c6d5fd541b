// frexp, ldexp, ilogb and logb. All are exact.

#include "exponents.h"

#pragma each T(float double) N(widths) if(NATIVE)
#define INT_LANES(mask) BY_SHAPE(mask, CONVERT(intn, mask))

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

BUILTIN intn ilogb(Tn x) {
  intn e = exponent_of(x) - 1;
  e = INT_LANES(is_ordinary(x)) ? e : (intn)FP_ILOGB0;
  e = INT_LANES(is_infinity(absolute(x))) ? (intn)INT_MAX : e;
  return INT_LANES(x != x) ? (intn)FP_ILOGBNAN : e;
}

BUILTIN Tn logb(Tn x) {
  Tn e = CONVERT(Tn, exponent_of(x) - 1);
  return is_ordinary(x) ? e : absolute(x) < 1 ? (Tn)-INF : absolute(x);
}
