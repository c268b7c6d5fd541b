// Reproducible's float and half, which are correctly rounded, by Ziv's method: an estimate is rounded unless it
// lies too near the midpoint of two results, and then a better one is made. First comes a quick phase, for the
// commoner functions; then Fast's double; then a pair of doubles. The first two may use whatever the target has.

#pragma only REPRODUCIBLE
#include "gen/math/fast_copies.h"
#include "gen/math/cbrt.h"
#include "gen/math/gamma_sign.h"
#include "gen/math/log.h"
#include "gen/math/sinpi.h"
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
#include "quick.h"

// The body of a function that gives the magnitude of each doubtful lane. `accurate` reads LANE of the arguments.
#define LANE(x) BY_SHAPE(x, x[lane])
#define RETURN_SETTLED(accurate)                                                              \
  Tn settled = 0;                                                                             \
  for (int lane = 0; lane < N; lane++) {                                                      \
    if (LANE(doubtful)) LANE(settled) = CAT(convert_, T)(magnitude_rounded_to_odd(accurate)); \
  }                                                                                           \
  return settled

// The body of a function, given `estimate` from Fast's double. `settled` may read `doubtful`.
#define RETURN_CHECKED(settled)                                                  \
  Tn y = NARROWED(estimate);                                                     \
  Mask doubtful = is_doubtful(y, estimate, __builtin_elementwise_abs(estimate)); \
  IN_RARE_LANES(doubtful, y, with_sign_of(settled, y));                          \
  return y

// The body of a function that has a quick phase, which half skips. One lane sends all down the longer path.
#define RETURN_QUICKLY(...) CAT(RETURN_QUICKLY_, T)(CAT(full_, F)(__VA_ARGS__), CAT(quick_, F)(__VA_ARGS__))
#define RETURN_QUICKLY_half(full, quick) return full
#define RETURN_QUICKLY_float(full, quick)                               \
  Quick estimate = quick;                                               \
  if (UNLIKELY(needs_more(estimate.value, estimate.rare))) return full; \
  return CONVERT(Tn, estimate.value)

#pragma each F(unary&inexact) T(half float) N(widths) if(HAS_OWN_CODE)
RARE Tn CAT(settled_, F)(Tn x, Mask doubtful) { RETURN_SETTLED(CAT(accurate_, F)(LANE(x))); }

INLINE Tn CAT(checked_, F)(Tn x) {
  doublen estimate = IN_DOUBLE(F, x);
  RETURN_CHECKED(CAT(settled_, F)(x, doubtful));
}

#pragma each F(unary&inexact&!quick&!lgamma) T(half float) N(widths) if(HAS_OWN_CODE)
BUILTIN Tn F(Tn x) { return CAT(checked_, F)(x); }

#pragma each F(unary&quick) T(half float) N(widths) if(HAS_OWN_CODE)
OUTLINED Tn CAT(full_, F)(Tn x) { return CAT(checked_, F)(x); }

BUILTIN Tn F(Tn x) { RETURN_QUICKLY(x); }

#pragma each F(binary&inexact) T(half float) N(widths) if(HAS_OWN_CODE)
RARE Tn CAT(settled_, F)(Tn a, Tn b, Mask doubtful) { RETURN_SETTLED(CAT(accurate_, F)(LANE(a), LANE(b))); }

OUTLINED Tn CAT(full_, F)(Tn a, Tn b) {
  doublen estimate = BY_HALVES(F, WIDE(a), WIDE(b));
  RETURN_CHECKED(CAT(settled_, F)(a, b, doubtful));
}

BUILTIN Tn F(Tn a, Tn b) { RETURN_QUICKLY(a, b); }

#pragma each F(with_int&inexact) T(half float) N(widths) if(HAS_OWN_CODE)
RARE Tn CAT(settled_, F)(Tn a, intn b, Mask doubtful) { RETURN_SETTLED(CAT(accurate_, F)(LANE(a), LANE(b))); }

OUTLINED Tn CAT(full_, F)(Tn a, intn b) {
  doublen estimate = BY_HALVES(F, WIDE(a), b);
  RETURN_CHECKED(CAT(settled_, F)(a, b, doubtful));
}

BUILTIN Tn F(Tn a, intn b) { RETURN_QUICKLY(a, b); }

#pragma each T(half float) N(widths) if(HAS_OWN_CODE)
// Below 0 the estimate is a difference, whose terms exceed it by less than 64.
BUILTIN Tn lgamma(Tn x) {
  doublen estimate = IN_DOUBLE(lgamma, x);
  Tn y = NARROWED(estimate);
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
