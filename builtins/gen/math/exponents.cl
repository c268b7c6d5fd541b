// frexp, ldexp, ilogb and logb. All are exact.

#include "exponents.h"

#pragma each T(float double) N(widths) if(NATIVE)
#define INT_LANES(mask) BY_SHAPE(mask, CONVERT(intn, mask))

BUILTIN Tn ldexp(Tn x, intn n) { return load_exponent(x, n); }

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
  e = INT_LANES(absolute(x) == INF) ? (intn)INT_MAX : e;
  return INT_LANES(x != x) ? (intn)FP_ILOGBNAN : e;
}

BUILTIN Tn logb(Tn x) {
  Tn e = CONVERT(Tn, exponent_of(x) - 1);
  return is_ordinary(x) ? e : absolute(x) < 1 ? (Tn)-INF : absolute(x);
}
