// The sign that lgamma_r stores.

#include "primitives.h"

#pragma each T(float double) N(widths) if(NATIVE)
// gamma(x) is negative where floor(x) is odd. The sign is 0 at the poles.
INLINE intn sign_of_gamma(Tn x) {
  Tn whole = round_down(x);
  Mask odd = round_down(0.5f * whole) != 0.5f * whole;
  Tn sign_below_0 = whole == x ? (Tn)0 : odd ? (Tn)-1 : (Tn)1;
  return CONVERT(intn, x <= 0 ? sign_below_0 : (Tn)1);
}
