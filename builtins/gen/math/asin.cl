// asin, acos, asinpi and acospi.

#include "approximated.h"
#include "angle.h"

#pragma each T(float double) N(widths) if(NATIVE)
// base + asin(a) for a <= 1/2, and beyond that base - acos(a), which is 2 asin(sqrt((1 - a) / 2)).
// `sign` negates the second term.
INLINE Tn folded_asin(Tn base, Tn a, Un sign, bool in_turns) {
  Tn w = MAD(a, -0.5f, 0.5f);
  Tn z = lesser(small_square(a), w);
  Tn s = root(w);
  Tn t = flip_sign(a > 0.5f ? -2 * s : a, sign);
  Tn p = PRECISE && in_turns ? CAREFUL_POLYNOMIAL(z, asin_series) : POLYNOMIAL(z, asin_series);
  if (!PRECISE) return fast_angle(base, t, z, p, in_turns);
  if (VENDOR_ERRS(asin, 2.5f) && !in_turns) return rough_angle(base, t, z, p);
  // Newton's step gives -2 sqrt(w) its second word.
  Tn slope = flip_sign(WHERE(a > 0.5f, crude_reciprocal(s)), sign);
  if (PREFERS_LEAN && !in_turns) {
    // What the first sum loses is ready last, so the series need not wait for it.
    Tn small = MAD(MAD(s, s, -w), slope, base * K(QUARTER_PI_2));
    TwoWord sum = plus_leading_eighths(t, base);
    return rounded(plus_small(sum, MAD(t * z, p, small)));
  }
  TwoWord linear = plus_eighths(two_words(t, (Tn)-0.0f), base);
  linear.low = MAD(cancelling_mul_add(s, s, -w), slope, linear.low);
  return precise_angle(linear, t, z, p, in_turns);
}

INLINE Tn arcsine(Tn x, bool in_turns) {
  Tn a = absolute(x);
  return flip_sign(folded_asin(WHERE(a > 0.5f, 2 * EIGHTH), a, (Un)0, in_turns), sign_of(x));
}

INLINE Tn arccosine(Tn x, bool in_turns) {
  Tn a = absolute(x);
  Tn base = a > 0.5f ? WHERE(x < 0, 4 * EIGHTH) : (Tn)(2 * EIGHTH);
  return folded_asin(base, a, sign_of(-x), in_turns);
}

// asin(a) = a + a^3 P(a^2) up to 1/2, and pi/2 - 2 asin(sqrt((1 - a) / 2)) beyond.
// Measured asin: precise, the worst of AVX512, AVX2, Generic
//   float: 0.74 ulp at 0x1.0cfadcp-1; all floats; no backward steps
//   double: 0.77 ulp at 0x1.042842bb24ff2p-1; 10003200 samples
BUILTIN Tn asin(Tn x) { return arcsine(x, false); }

// The same in half turns.
// Measured asinpi: precise, the worst of AVX512, AVX2, Generic
//   float: 0.79 ulp at 0x1.00227ep-1; all floats; no backward steps
//   double: 0.83 ulp at 0x1.040d151541c0cp-1; 10003200 samples
BUILTIN Tn asinpi(Tn x) { return arcsine(x, true); }

// acos(x) = pi/2 - asin(x) up to |x| = 1/2. Beyond it is 2 asin(sqrt((1 - |x|) / 2)), from pi if x < 0.
// Measured acos: precise, the worst of AVX512, AVX2, Generic
//   float: 0.70 ulp at 0x1.150782p-1; all floats; no backward steps
//   double: 0.75 ulp at 0x1.1f4bba12ef082p-1; 10003200 samples
BUILTIN Tn acos(Tn x) { return arccosine(x, false); }

// The same in half turns.
// Measured acospi: precise, the worst of AVX512, AVX2, Generic
//   float: 0.65 ulp at 0x1.787514p-1; all floats; no backward steps
//   double: 0.68 ulp at 0x1.72d52ce9ca1b5p-1; 10003200 samples
BUILTIN Tn acospi(Tn x) { return arccosine(x, true); }
