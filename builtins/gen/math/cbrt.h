// The start of a cube root.

#include "polynomial.h"
#include "gen/math/fits/cbrt.h"

// Where scaling is cheap, a double is brought near 1 and takes float's estimates.
#define SCALES_TO_FLOAT (BITS == 64 && HAS_ESTIMATES && HAS_SCALING)

#pragma each T(float double) N(widths) if(NATIVE)
// a^(-1/3) to 14 bits in float and 20 in double, for positive normal a.
INLINE Tn inverse_cbrt(Tn a) {
#if HAS_ACCURATE_EXP2 && HAS_SCALING
  return estimate_exp2((estimate_log2(mantissa_of(a)) + exponent_of(a)) * (-1.0f / 3));
#elif HAS_ACCURATE_EXP2 || SCALES_TO_FLOAT
  return estimate_exp2(estimate_log2((float)a) * (-1.0f / 3));
#else
  // The bits of a number are nearly its logarithm. The offset, a little under 4/3 of the bits of 1,
  // centres the error of that, leaving |h| < 0.11.
  UNSIGNED_OF(T) offset = WORD((4 * BIAS - 0.2f) * 1024 / 3) << (MANTISSA_BITS - 10);
  Un third = (bits_of(a) >> BITS / 2) * (~WORD(0) / 3 >> BITS / 2);
  if (BITS == 32) offset -= 0x1555; // 0x5555 is that far below 2^16 / 3, on average.
  Tn r = from_bits(offset - third), h = MAD(-a * r, r * r, 1);
  return MAD(r * h, POLYNOMIAL(h, inverse_cbrt_series), r);
#endif
}
