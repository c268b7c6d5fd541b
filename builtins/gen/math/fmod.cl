// fmod, remainder and remquo. All are exact: each step takes a whole multiple of y from x with no
// rounding, and it does not matter whether that multiple is quite the nearest.

#include "arithmetic.h"

// The bits of quotient that one step can take.
#define STEP (HAS_FMA ? MANTISSA_BITS - 3 : MANTISSA_BITS / 2 - 2)

#pragma each T(float double) N(widths) if(NATIVE)
// a - q b, for whole q <= 2^STEP within 3/4 of a / b.
INLINE Tn less_multiple(Tn a, Tn q, Tn b) {
#if HAS_FMA
  return llvm_fma(-q, b, a);
#else
  return a - q * leading_half(b) - q * (b - leading_half(b));
#endif
}

// a modulo b, in [0, b), for any a and b >= 0. It runs on mantissas, STEP bits of their distance at a time.
RARE Tn modulo_anywhere(Tn a, Tn b) {
  Mask divides = a >= b && below_infinity(a) && b > 0;
  intn exponent = exponent_of(b);
  Tn r = mantissa_of(a), m = mantissa_of(b), inverse = reciprocal(m);
  intn distance = INT_LANES(divides) ? exponent_of(a) - exponent : (intn)0;
  do {
    intn step = __builtin_elementwise_min(distance, (intn)(STEP - 1));
    r = HAS_SCALING && N == 1 ? load_exponent(r, step) : r * add_to_exponent((Tn)1, CONVERT(Un, step));
    r = less_multiple(r, round_even(r * inverse), m);
    distance -= step;
  } while (any_lane(CONVERT(Mask, distance > 0)));
  r = load_exponent(r < 0 ? r + m : r, exponent);
  return divides ? r : a < b ? a : (Tn)NOT_A_NUMBER;
}

// Whether a - q b is beyond one step.
INLINE Mask needs_steps(Tn a, Tn q, Tn b) {
  // A true quotient and a fused step are good at any scale. An infinite b makes this NaN.
  if (HAS_FMA && !HAS_ESTIMATES) return !(llvm_fma(b, (Tn)0, q) < POWER_OF_2(STEP));
  Mask beyond_step = !(q < POWER_OF_2(STEP)) | outside(b, WELL_SCALED_LOW, WELL_SCALED_HIGH);
  // Without an fma, q b could overflow.
  return HAS_FMA ? beyond_step : beyond_step | (a > WELL_SCALED_HIGH);
}

INLINE Tn modulo(Tn a, Tn b) {
  Tn q = round_even(rough_quotient(a, b));
  Tn r = less_multiple(a, q, b);
  r += WHERE(r < 0, b);
  IN_RARE_LANES(needs_steps(a, q, b), r, modulo_anywhere(a, b));
  return r;
}

BUILTIN Tn fmod(Tn x, Tn y) { return flip_sign(modulo(absolute(x), absolute(y)), sign_of(x)); }

// Modulo 128 |y| first, which keeps the seven bits of quotient that OpenCL asks for.
BUILTIN Tn remquo(Tn x, Tn y, private intn *quotient_bits) {
  Tn a = absolute(x), b = absolute(y), r = modulo(a, 128 * b);
  // Scaled so that the last step is exact, whatever the exponent.
  Tn scale = r > WELL_SCALED_HIGH / 4 ? (Tn)POWER_OF_2(-10) : (Tn)1;
  scale = b < WELL_SCALED_LOW ? (Tn)POWER_OF_2(BIAS - 8) : scale;
  Tn unscale = from_bits(2 * bits_of((Tn)1) - bits_of(scale));
  r *= scale;
  b = at_most(b * scale, 2 * WELL_SCALED_HIGH);
  Tn q = round_even(rough_quotient(r, b));
  r = less_multiple(r, q, b);
  // The quotient was rounded, so q may be one off at or near a tie, where it must be even.
  Tn twice = 2 * absolute(r), side = with_sign_of((Tn)1, r);
  Mask past = twice > b || (twice == b && round_even(0.5f * q) != 0.5f * q);
  q += past ? side : (Tn)0;
  r = (past ? r - side * b : r) * unscale;
  r = is_infinity(absolute(y)) && below_infinity(a) ? a : r;
  intn bits = CONVERT(intn, r == r && below_infinity(absolute(y)) ? q : (Tn)0) & 127;
  *quotient_bits = INT_LANES(has_sign(x) != has_sign(y)) ? -bits : bits;
  return flip_sign(r, sign_of(x));
}

RARE Tn remainder_anywhere(Tn x, Tn y) {
  intn unused;
  return remquo(x, y, &unused);
}

// One step gives the answer unless it leaves half of y or more, at or near a tie.
BUILTIN Tn remainder(Tn x, Tn y) {
  if (!VECTOR_BITS) return remainder_anywhere(x, y);
  Tn a = absolute(x);
  Tn b = absolute(y);
  Tn q = round_even(a / b);
  Tn r = less_multiple(a, q, b);
  Mask rare = needs_steps(a, q, b) | !(2 * absolute(r) < b);
  r = flip_sign(r, sign_of(x));
  IN_RARE_LANES(rare, r, remainder_anywhere(x, y));
  return r;
}
