// fma, correctly rounded whether or not the hardware has it.
//
// Both emulations round one intermediate sum to odd, which keeps in its last bit whether anything was
// lost, so that the final rounding is the only one that counts (Boldo and Melquiond, 2008).

#include "arithmetic.h"

// `sum` is the rounded sum and `error` what it lost, with `bits` their unsigned type.
#define ROUNDED_TO_ODD(bits, sum, error)                                                        \
  ((error) < 0 || (error) > 0                                                                   \
       ? AS(__typeof__(sum), (AS(bits, sum) - ((AS(bits, sum) ^ AS(bits, error)) >> (8 * sizeof(bits) / N - 1))) | 1) \
       : (sum))

#pragma each T(float double) N(widths) if(NATIVE && HAS_FMA)
BUILTIN Tn fma(Tn a, Tn b, Tn c) { return llvm_fma(a, b, c); }

#pragma each T(float) N(widths) if(NATIVE && !HAS_FMA && defined(HAS_FP64))
// A product of floats is exact in double.
BUILTIN Tn fma(Tn a, Tn b, Tn c) {
  doublen product = CONVERT(doublen, a) * CONVERT(doublen, b), addend = CONVERT(doublen, c);
  doublen sum = product + addend, part = sum - product;
  doublen error = (product - (sum - part)) + (addend - part);
  return CONVERT(Tn, ROUNDED_TO_ODD(ulongn, sum, error));
}

#pragma each T(float double) N(widths) if(NATIVE && !HAS_FMA && (BITS == 64 || !defined(HAS_FP64)))
// x rounded to half its digits, so that the remainder fits in as many.
INLINE Tn rounded_half(Tn x) { return leading_half(from_bits(bits_of(x) + (WORD(1) << MANTISSA_BITS / 2))); }

// a * b + c where nothing underflows or overflows. *lost has the sign of what the rounding lost.
INLINE Tn fma_in_range(Tn a, Tn b, Tn c, private Tn *lost) {
  Tn a_high = rounded_half(a), a_low = a - a_high, b_high = rounded_half(b), b_low = b - b_high;
  Tn product = a * b, product_error = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
  Tn head = product + c, head_error = sum_error(product, c, head);
  Tn tail = head_error + product_error, tail_error = sum_error(head_error, product_error, tail);
  tail = ROUNDED_TO_ODD(Un, tail, tail_error);
  Tn sum = head + tail;
  *lost = tail - (sum - head);
  return tail == 0 ? head : sum;
}

// The same on mantissas. An addend far below the product only has to stay apart from 0.
RARE Tn fma_of_extremes(Tn a, Tn b, Tn c) {
  intn exponent = exponent_of(a) + exponent_of(b), gap = exponent_of(c) - exponent;
  Tn addend = c == 0 ? c : load_exponent(mantissa_of(c), CLAMP_INTEGER(gap, 2 * MANTISSA_BITS + 8));
  Tn lost, sum = fma_in_range(mantissa_of(a), mantissa_of(b), addend, &lost);
  Tn y = load_exponent(sum, exponent);
  // A subnormal is rounded twice. If the second rounding met a tie, the first one's loss breaks it.
  Tn dropped = sum - load_exponent(y, -exponent);
  Mask tie = absolute(dropped) == load_exponent((Tn)1, -BIAS - MANTISSA_BITS - exponent);
  Mask outward = tie && dropped != 0 && lost != 0 && has_sign(lost) == has_sign(dropped) && below_infinity(absolute(y));
  y = outward ? with_sign_of(y + from_bits(sign_of(dropped) | 1), sum) : y;
  Mask only_addend = (c != 0 && CONVERT(Tn, gap) > MANTISSA_BITS + 4) || !below_infinity(absolute(c));
  return is_ordinary(a) && is_ordinary(b) ? (only_addend ? c : y) : a * b + c;
}

BUILTIN Tn fma(Tn a, Tn b, Tn c) {
  Tn lost, y = fma_in_range(a, b, c, &lost);
  // Overflow anywhere shows in y. Below these bounds the error terms would underflow.
  Mask tiny_product = absolute(a * b) < WELL_SCALED_LOW && a != 0 && b != 0;
  Mask extreme = tiny_product || !below_infinity(absolute(y));
#ifndef HAS_FLOAT_SUBNORMALS
  if (BITS == 32) extreme = extreme || lesser(lesser(absolute(a), absolute(b)), absolute(c)) < WELL_SCALED_LOW;
#endif
  IN_RARE_LANES(extreme, y, fma_of_extremes(a, b, c));
  return y;
}

#pragma each T(half) N(1)
BUILTIN half fma(half a, half b, half c) {
  // Through float, the result would be rounded twice.
  double sum = (double)a * (double)b + (double)c;
  // On x86 the cast would call the C library.
  if (VECTOR_BITS) return convert_half(sum);
  if (WIDENS_HALVES) return (half)sum;
  return llvm_fma(a, b, c);
}
