// sinpi and cospi.

#include "approximated.h"
#include "sinpi.h"

#pragma each T(float double) N(widths) if(NATIVE)
// sin(pi (n + r)) = (-1)^n sin(pi r).
// Measured sinpi: precise, the worst of AVX512, AVX2, Generic
//   float: 0.88 ulp at 0x1.ffcf2p-2; all floats
//   double: 0.77 ulp at 0x1.1fd46f455393fp2; 10003200 samples
BUILTIN Tn sinpi(Tn x) { return flip_sign(sinpi_of_magnitude(absolute(x)), sign_of(x)); }

// cos(pi a) = sin(pi (1/2 - a)) for 0 <= a <= 1. That difference is inexact below 1/4.
// Measured cospi: precise, the worst of AVX512, AVX2, Generic
//   float: 0.88 ulp at 0x1.86f8p-13; all floats
//   double: 0.79 ulp at 0x1.2e63d26767108p-29; 10003200 samples
BUILTIN Tn cospi(Tn x) {
  TwoWord r = fast_two_sum((Tn)0.5f, -absolute(less_whole_turns(x)));
  if (!PRECISE) return fast_reduced_sinpi(r.high, (Un)0);
  TwoWord ratio = sinpi_over_argument(r.high);
  // The slope of LIFT (3r/4 - r^3).
  Tn slope = MAD(ratio.high, 3, -1.5f * LIFT);
  return product_plus(r.high, ratio.high, MAD(r.high, ratio.low, r.low * slope)) * (4 / LIFT);
}
