// The inverse circular functions. Allowed: 4 ulp for asin and acos, 6 for atan2 and atan2pi, else 5.

#include "polynomial.h"
#include "gen/math/fits/asin.h"

#pragma each T(float double) N(widths) if(NATIVE)
// asin(a) for a <= 1/2, and beyond that asin(sqrt((1 - a) / 2)), which is acos(a) / 2.
INLINE Tn folded_asin(Tn a) {
  Tn w = MAD(a, -0.5f, 0.5f), z = lesser(a * a, w), s = a > 0.5f ? root(w) : a;
  return MAD(s * z, POLYNOMIAL(z, asin_series), s);
}

// atan(low / high) for 0 <= low <= high. Double turns by pi/4 first, which halves its series.
INLINE Tn atan_of_ratio(Tn low, Tn high) {
  Mask turned = BITS == 64 ? low > K(TAN_PI_8) * high : (Mask)0;
  Tn t = rough_quotient(low - (turned ? high : (Tn)0), high + (turned ? low : (Tn)-0.0f)), z = t * t;
  return MAD(t * z, POLYNOMIAL(z, atan_series), t) + (turned ? (Tn)(K(PI) / 4) : (Tn)-0.0f);
}

// Each of these gives radians, or half turns if `in_turns`.
#define HALF_TURN (in_turns ? 1 : K(PI))
#define RADIAN (in_turns ? K(TURNS_PER_RADIAN) : 1)

INLINE Tn arcsine(Tn x, bool in_turns) {
  Tn a = absolute(x), p = folded_asin(a);
  return flip_sign(a > 0.5f ? MAD(p, -2 * RADIAN, HALF_TURN / 2) : p * RADIAN, sign_of(x));
}

INLINE Tn arccosine(Tn x, bool in_turns) {
  Tn a = absolute(x), p = flip_sign(folded_asin(a), sign_of(x));
  Tn end = x < 0 ? (Tn)HALF_TURN : (Tn)0;
  return a > 0.5f ? MAD(p, 2 * RADIAN, end) : MAD(p, -RADIAN, HALF_TURN / 2);
}

INLINE Tn arctangent(Tn x, bool in_turns) {
  Tn a = absolute(x), p;
  Mask steep = a > 1;
  if (BITS == 32) {
    Tn t = HAS_ESTIMATES ? (steep ? reciprocal(a) : a) : lesser(reciprocal(a), a), z = t * t;
    p = MAD(t * z, POLYNOMIAL(z, atan_series), t);
  } else {
    p = atan_of_ratio(at_most(a, 1), lesser(greater(a, (Tn)1), (Tn)POWER_OF_2(BITS)));
  }
  return flip_sign(steep ? MAD(p, -RADIAN, HALF_TURN / 2) : p * RADIAN, sign_of(x));
}

INLINE Tn arctangent(Tn y, Tn x, bool in_turns) {
  Tn a = absolute(x), b = absolute(y);
  Mask steep = b > a;
  Tn low = steep ? a : b, high = steep ? b : a;
  Mask extreme = outside(high, WELL_SCALED_LOW, WELL_SCALED_HIGH);
  if (UNLIKELY(any_lane(extreme))) {
    Tn scale = extreme ? (high > 1 ? (Tn)POWER_OF_2(-8) : (Tn)POWER_OF_2(BIAS - 8)) : (Tn)1;
    low = high == INF ? (low == INF ? (Tn)1 : low * 0) : low * scale;
    high = high == INF || high == 0 ? (Tn)1 : high * scale;
  }
  Tn p = atan_of_ratio(low, high) * RADIAN;
  if (in_turns) p = low == high ? (Tn)0.25f : p;
  p = steep ? HALF_TURN / 2 - p : p;
  return flip_sign(has_sign(x) ? HALF_TURN - p : p, sign_of(y));
}

BUILTIN Tn asin(Tn x) { return arcsine(x, false); }
BUILTIN Tn asinpi(Tn x) { return arcsine(x, true); }
BUILTIN Tn acos(Tn x) { return arccosine(x, false); }
BUILTIN Tn acospi(Tn x) { return arccosine(x, true); }
BUILTIN Tn atan(Tn x) { return arctangent(x, false); }
BUILTIN Tn atanpi(Tn x) { return arctangent(x, true); }
BUILTIN Tn atan2(Tn y, Tn x) { return arctangent(y, x, false); }
BUILTIN Tn atan2pi(Tn y, Tn x) { return arctangent(y, x, true); }
