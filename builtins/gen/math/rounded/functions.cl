// Reproducible's float and half, which are correctly rounded, by Ziv's method. The estimate is Fast's double
// function on shorter polynomials, and may use whatever the target has. Only if it lies too near the midpoint
// of two results is the function computed again, in a pair of doubles.

#pragma only REPRODUCIBLE
#define SERVES_FLOAT
#include "gen/math/fast_copies.h"
#include "gen/math/gamma_sign.h"
#define LACKS_float
#include "gen/math/asin.cl"
#include "gen/math/asinh.cl"
#include "gen/math/atan.cl"
#include "gen/math/cbrt.cl"
#include "gen/math/erf.cl"
#include "gen/math/erfc.cl"
#include "gen/math/exp.cl"
#include "gen/math/hyperbolic.cl"
#include "gen/math/hypot.cl"
#include "gen/math/log.cl"
#include "gen/math/pow.cl"
#include "gen/math/rsqrt.cl"
#include "gen/math/sin.cl"
#include "gen/math/sinpi.cl"
#include "gen/math/tan.cl"
#include "gen/math/lgamma.cl"
#include "gen/math/tgamma.cl"
#include "accurate.h"
#undef LACKS_float
#undef BUILTIN
#define BUILTIN EXPORTED
#include "rounding_test.h"

// A register of floats is two of doubles.
#define IN_DOUBLE(f, x) BY_SHAPE(f((double)x), (doublen)(f(WIDE(x).lo), f(WIDE(x).hi)))
#define IN_DOUBLE_WITH(f, x, y) BY_SHAPE(f((double)x, y), (doublen)(f(WIDE(x).lo, (y).lo), f(WIDE(x).hi, (y).hi)))
#define WIDE(x) CONVERT(doublen, x)

// The body of a function that gives the magnitude of each doubtful lane. `accurate` reads LANE of the arguments.
#define LANE(x) BY_SHAPE(x, x[lane])
#define RETURN_SETTLED(accurate)                                                \
  Tn settled = 0;                                                               \
  for (int lane = 0; lane < N; lane++) {                                        \
    if (LANE(doubtful)) LANE(settled) = (T)magnitude_rounded_to_odd(accurate);  \
  }                                                                             \
  return settled

// The body of a function, given `estimate`. `settled` may read `doubtful`.
#define RETURN_ROUNDED(may_underflow, settled)                                     \
  Tn y = CONVERT(Tn, estimate);                                                    \
  if (UNLIKELY(may_be_doubtful(y, estimate, may_underflow))) {                     \
    Mask doubtful = is_doubtful(y, estimate, __builtin_elementwise_abs(estimate)); \
    IN_RARE_LANES(doubtful, y, with_sign_of(settled, y));                          \
  }                                                                                \
  return y

#pragma each F(unary&inexact) T(half float) N(widths) if(HAS_OWN_CODE)
RARE Tn CAT(settled_, F)(Tn x, Mask doubtful) { RETURN_SETTLED(CAT(accurate_, F)(LANE(x))); }

#pragma each F(binary&inexact) T(half float) N(widths) if(HAS_OWN_CODE)
RARE Tn CAT(settled_, F)(Tn a, Tn b, Mask doubtful) { RETURN_SETTLED(CAT(accurate_, F)(LANE(a), LANE(b))); }

BUILTIN Tn F(Tn a, Tn b) {
  doublen estimate = IN_DOUBLE_WITH(F, a, WIDE(b));
  RETURN_ROUNDED(true, CAT(settled_, F)(a, b, doubtful));
}

#pragma each F(with_int&inexact) T(half float) N(widths) if(HAS_OWN_CODE)
RARE Tn CAT(settled_, F)(Tn x, intn n, Mask doubtful) { RETURN_SETTLED(CAT(accurate_, F)(LANE(x), LANE(n))); }

BUILTIN Tn F(Tn x, intn n) {
  doublen estimate = IN_DOUBLE_WITH(F, x, n);
  RETURN_ROUNDED(true, CAT(settled_, F)(x, n, doubtful));
}

#pragma each F(unary&inexact&underflows) T(half float) N(widths) if(HAS_OWN_CODE)
BUILTIN Tn F(Tn x) {
  doublen estimate = IN_DOUBLE(F, x);
  RETURN_ROUNDED(true, CAT(settled_, F)(x, doubtful));
}

// Where one of the others is subnormal it all but equals its argument, which is no midpoint.
#pragma each F(unary&inexact&!underflows&!lgamma) T(half float) N(widths) if(HAS_OWN_CODE)
BUILTIN Tn F(Tn x) {
  doublen estimate = IN_DOUBLE(F, x);
  RETURN_ROUNDED(false, CAT(settled_, F)(x, doubtful));
}

#pragma each T(half float) N(widths) if(HAS_OWN_CODE)
// Below 0 the estimate is a difference, whose terms exceed it by less than 64.
BUILTIN Tn lgamma(Tn x) {
  doublen estimate = IN_DOUBLE(lgamma, x);
  Tn y = CONVERT(Tn, estimate);
  Mask doubtful = is_doubtful(y, estimate, __builtin_elementwise_abs(estimate) + WIDE(WHERE(x < 0, 64)));
  IN_RARE_LANES(doubtful, y, with_sign_of(settled_lgamma(x, doubtful), y));
  return y;
}

#pragma each T(float) N(widths) if(NATIVE)
BUILTIN Tn lgamma_r(Tn x, private intn *sign) {
  *sign = sign_of_gamma(x);
  return lgamma(x);
}

BUILTIN Tn sincos(Tn x, private Tn *cosine) {
  *cosine = cos(x);
  return sin(x);
}
