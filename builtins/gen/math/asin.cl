// The inverse circular functions. Allowed: 4 ulp for asin and acos, 6 for atan2 and atan2pi, else 5.

#include "polynomial.h"
#include "gen/math/fits/asin.h"
#include "gen/math/fits/sin.h"

#pragma each T(float double) N(widths) if(NATIVE)
// Each helper gives radians, or half turns if `in_turns`. Whatever can be is settled before the
// polynomial, so that few instructions wait for it.
#define HALF_TURN (in_turns ? 1 : K(PI))
#define RADIAN (in_turns ? K(INVERSE_PI) : 1)
#define WHERE(mask, value) ((mask) ? (Tn)(value) : (Tn)0)

// base + t + t z p.
INLINE Tn odd_series(Tn base, Tn t, Tn z, Tn p, bool in_turns) {
  return in_turns ? MAD(MAD(t * z, p, t), RADIAN, base) : MAD(t * z, p, t + base);
}

// base + asin(a) for a <= 1/2, and beyond that base - acos(a), which is 2 asin(sqrt((1 - a) / 2)).
// `sign` negates the second term.
INLINE Tn folded_asin(Tn base, Tn a, Un sign, bool in_turns) {
  Tn w = MAD(a, -0.5f, 0.5f), z = lesser(a * a, w), s = a > 0.5f ? -2 * root(w) : a;
  return odd_series(base, flip_sign(s, sign), z, POLYNOMIAL(z, asin_series), in_turns);
}

INLINE Tn arcsine(Tn x, bool in_turns) {
  Tn a = absolute(x);
  return flip_sign(folded_asin(WHERE(a > 0.5f, HALF_TURN / 2), a, (Un)0, in_turns), sign_of(x));
}

INLINE Tn arccosine(Tn x, bool in_turns) {
  Tn a = absolute(x), base = a > 0.5f ? WHERE(x < 0, HALF_TURN) : (Tn)(HALF_TURN / 2);
  return folded_asin(base, a, sign_of(-x), in_turns);
}

// base + atan(t), for |t| up to 1 in float and tan(pi / 8) in double.
INLINE Tn reduced_atan(Tn base, Tn t, bool in_turns) {
  return odd_series(base, t, t * t, POLYNOMIAL(t * t, atan_series), in_turns);
}

// atan(a) = pi/2 + atan(-1 / a) = pi/4 + atan((a - 1) / (a + 1)).
INLINE Tn arctangent(Tn x, bool in_turns) {
  Tn a = absolute(x), t, base;
  if (BITS == 32) {
    t = a > 1 ? -reciprocal(a) : a;
    base = WHERE(a > 1, HALF_TURN / 2);
  } else {
    Mask turned = a > K(TAN_PI_8), steep = a > 2 + K(TAN_PI_8);
    Tn bounded = HAS_ESTIMATES ? lesser(a, (Tn)POWER_OF_2(BITS)) : a;
    t = rough_quotient(WHERE(!steep, a) - WHERE(turned, 1), WHERE(!steep, 1) + WHERE(turned, bounded));
    base = steep ? (Tn)(HALF_TURN / 2) : WHERE(turned, HALF_TURN / 4);
  }
  return flip_sign(reduced_atan(base, t, in_turns), sign_of(x));
}

// The angle to the nearest axis, added to or taken from that axis's own.
INLINE Tn arctangent(Tn y, Tn x, bool in_turns) {
  Tn a = absolute(x), b = absolute(y);
  Mask steep = b > a;
  Tn low = steep ? a : b, high = steep ? b : a;
  Mask extreme = outside(high, WELL_SCALED_LOW, WELL_SCALED_HIGH);
  if (UNLIKELY(any_lane(extreme))) {
    Tn scale = extreme ? (high > 1 ? (Tn)POWER_OF_2(-8) : (Tn)POWER_OF_2(BIAS - 8)) : (Tn)1;
    low = is_infinity(high) ? (is_infinity(low) ? (Tn)1 : low * 0) : low * scale;
    high = is_infinity(high) || high == 0 ? (Tn)1 : high * scale;
  }
  Un backward = sign_of(x) ^ (steep ? (Un)SIGN_BIT : (Un)0);
  Tn base = steep ? (Tn)(HALF_TURN / 2) : WHERE(has_sign(x), HALF_TURN), above = low, below = high;
  // Float turns by pi/4 only to be exact on the diagonals.
  if (BITS == 64 || in_turns) {
    Mask turned = low > K(TAN_PI_8) * high;
    above -= WHERE(turned, high);
    below += WHERE(turned, low);
    base += flip_sign(WHERE(turned, HALF_TURN / 4), backward);
  }
  return flip_sign(reduced_atan(base, rough_quotient(flip_sign(above, backward), below), in_turns), sign_of(y));
}

BUILTIN Tn asin(Tn x) { return arcsine(x, false); }
BUILTIN Tn asinpi(Tn x) { return arcsine(x, true); }
BUILTIN Tn acos(Tn x) { return arccosine(x, false); }
BUILTIN Tn acospi(Tn x) { return arccosine(x, true); }
BUILTIN Tn atan(Tn x) { return arctangent(x, false); }
BUILTIN Tn atanpi(Tn x) { return arctangent(x, true); }
BUILTIN Tn atan2(Tn y, Tn x) { return arctangent(y, x, false); }
BUILTIN Tn atan2pi(Tn y, Tn x) { return arctangent(y, x, true); }
