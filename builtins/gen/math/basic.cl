// The functions that are exact and take a few instructions.

#include "primitives.h"

#pragma each T(floats) N(widths) if(NATIVE)
BUILTIN Tn fabs(Tn x) { return absolute(x); }
BUILTIN Tn copysign(Tn x, Tn y) { return with_sign_of(x, y); }
BUILTIN Tn rint(Tn x) { return round_even(x); }
BUILTIN Tn floor(Tn x) { return round_down(x); }
BUILTIN Tn ceil(Tn x) { return round_up(x); }
BUILTIN Tn trunc(Tn x) { return round_to_zero(x); }

BUILTIN Tn mad(Tn a, Tn b, Tn c) {
  if (REPRODUCIBLE) return fma(a, b, c);
#if VECTOR_BITS && BITS == 16
  // The back end would go through double, and on x86 through the C library.
  return (half)mad((float)a, (float)b, (float)c);
#else
  return VECTOR_BITS ? mul_add(a, b, c) : llvm_fmuladd(a, b, c);
#endif
}

// The number just below 1/2 carries only a true half or more over to the next integer.
BUILTIN Tn round(Tn x) {
#if BITS == 16
  // gfx7 adds halves in float and may leave the sum unrounded.
  return CONVERT(Tn, round(CONVERT(floatn, x)));
#else
  Tn below_half = from_bits(bits_of((Tn)0.5f) - WORD(1));
  return round_to_zero(x + with_sign_of(below_half, x));
#endif
}

BUILTIN Tn fdim(Tn x, Tn y) { return x <= y ? (Tn)0 : x - y; }

BUILTIN Tn maxmag(Tn x, Tn y) {
  Tn a = absolute(x), b = absolute(y), tie = fmax(x, y);
  return a > b ? x : b > a ? y : tie;
}

BUILTIN Tn minmag(Tn x, Tn y) {
  Tn a = absolute(x), b = absolute(y), tie = fmin(x, y);
  return a < b ? x : b < a ? y : tie;
}

BUILTIN Tn nan(Un code) {
  UNSIGNED_OF(T) quiet_nan = WORD(~SIGN_BIT & ~(MANTISSA_MASK >> 1));
  return from_bits((code & MANTISSA_MASK) | quiet_nan);
}

// Neighbours of one sign have consecutive bits.
BUILTIN Tn nextafter(Tn x, Tn y) {
  Un outward = bits_of(x) + WORD(1), inward = bits_of(x) - WORD(1);
  Un next = (x < y) != has_sign(x) ? outward : inward;
  next = x == 0 ? (Un)(sign_of(y) | WORD(1)) : next;
  return x < y || x > y ? from_bits(next) : x == y ? y : x + y;
}

BUILTIN Tn modf(Tn x, private Tn *whole) {
  Tn n = *whole = round_to_zero(x);
  return with_sign_of(n == x ? (Tn)0 : x - n, x);
}

BUILTIN Tn fract(Tn x, private Tn *whole) {
  Tn n = *whole = round_down(x);
  Tn fraction = at_most(x - n, 1 - POWER_OF_2(-MANTISSA_BITS - 1));
  return x == 0 || is_infinity(absolute(x)) ? from_bits(sign_of(x)) : fraction;
}
