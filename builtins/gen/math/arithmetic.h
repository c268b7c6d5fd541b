// Sums and products with their rounding errors, and division and roots for operands of known range.

#include "exponents.h"

// Where the next three are valid: far enough from underflow and overflow for an estimate's residual.
#define WELL_SCALED_LOW POWER_OF_2(-BIAS + 2 * MANTISSA_BITS + 8)
#define WELL_SCALED_HIGH POWER_OF_2(BIAS - 8)

// An even exponent that makes subnormals well scaled.
#define EVEN_LIFT (4 * (MANTISSA_BITS + 3))

// Small terms are computed this much too large, so that they neither underflow nor are flushed.
#define LIFT 0x1p32f

#pragma each T(float double) N(widths) if(NATIVE)
// a + b - sum, exactly, where sum is the rounded a + b.
INLINE Tn sum_error(Tn a, Tn b, Tn sum) {
  Tn b_part = sum - a;
  return (a - (sum - b_part)) + (b - b_part);
}

// a * b where that may underflow. A zero may lose its sign.
INLINE Tn small_product(Tn a, Tn b) { return PREFERS_FUSED_PRODUCTS ? MAD(a, b, 0) : a * b; }
INLINE Tn small_square(Tn x) { return small_product(x, x); }

// The leading half of x's digits, so that a product of two such halves is exact.
INLINE Tn leading_half(Tn x) { return from_bits(bits_of(x) & ~WORD(0) << (MANTISSA_BITS + 2) / 2); }

// a * b + c where the two nearly cancel. Without FUSED, a * b counts to 1.5 times T's precision.
INLINE Tn cancelling_mul_add(Tn a, Tn b, Tn c) {
#if FUSED
  return mul_add(a, b, c);
#else
  Tn a_high = leading_half(a), b_high = leading_half(b);
  return mul_add(a_high, b_high, c) + mul_add(a_high, b - b_high, (a - a_high) * b);
#endif
}

// a * b + c, rounded about once, where c is much the smaller.
INLINE Tn product_plus(Tn a, Tn b, Tn c) {
#if FUSED
  return mul_add(a, b, c);
#else
  Tn a_high = leading_half(a), b_high = leading_half(b);
  return mul_add(a_high, b_high, mul_add(a_high, b - b_high, (a - a_high) * b) + c);
#endif
}

// 1 / x within about 1 ulp.
INLINE Tn reciprocal(Tn x) {
#if !HAS_ESTIMATES
  return 1 / x;
#elif BITS == 32
  return estimate_reciprocal(x);
#else
  Tn y = estimate_reciprocal(x), e = MAD(-x, y, 1);
  return MAD(y, MAD(e, e, e), y); // 1 / (1 - e) = 1 + e + e^2 + ...
#endif
}

// 1 / x within 5.1%, for a correction of about an ulp. The bits of a number are nearly its logarithm.
// For 0 it is large and finite.
INLINE Tn crude_reciprocal(Tn x) { return from_bits((WORD(BY_TYPE(0x7ef311c7, 0x7fde6238)) << (BITS - 32)) - bits_of(x)); }

// a / b within 2.5 ulp.
INLINE Tn rough_quotient(Tn a, Tn b) { return HAS_ESTIMATES ? a * reciprocal(b) : a / b; }

// a / b within a little over 1/2 ulp.
INLINE Tn quotient(Tn a, Tn b) {
#if HAS_ESTIMATES
  Tn y = estimate_reciprocal(b);
  if (BITS == 64) y = MAD(y, MAD(-b, y, 1), y);
  Tn q = a * y, refined = MAD(cancelling_mul_add(-q, b, a), y, q);
  // The parts of an unfused residual may be flushed one by one.
  return FUSED ? refined : absolute(a) < WELL_SCALED_LOW ? q : refined;
#else
  return a / b;
#endif
}

#if HAS_EXACT_SQRT
BUILTIN Tn llvm_sqrt(Tn) INTRINSIC("sqrt");
#endif

// sqrt(x) within 1 ulp, for 0 too.
INLINE Tn root(Tn x) {
#if !HAS_ESTIMATES && !HAS_EXACT_SQRT
  return sqrt(x);
#elif !HAS_ESTIMATES
  return llvm_sqrt(x);
#elif BITS == 32
  return estimate_sqrt(x);
#else
  // Newton's step twice, the second time on the exact residual. The sum keeps 0 from giving 0 * inf.
  Tn y = estimate_rsqrt(x + SMALLEST_NORMAL), s = x * y, half_y = 0.5f * y;
  s = MAD(s, MAD(-half_y, s, 0.5f), s);
  return MAD(MAD(-s, s, x), half_y, s);
#endif
}

// Starts sqrt(x), for 0 too unless HAS_DISSECTION: s + (x - s^2) * *half_inverse is then good to a tenth of an ulp.
INLINE Tn root_to_refine(Tn x, private Tn *half_inverse) {
#if HAS_DISSECTION
  Tn y = fine_rsqrt(x);
  Tn s = rounded_product(x, y);
  *half_inverse = 0.5f * y;
  if (BITS == 32) return s;
  // (1 - e)^-1/2 = 1 + e/2 + 3e^2/8 + 5e^3/16 + ..., and up to 2^-13 Chebyshev's 3/4 2^-26 e stands for e^3.
  Tn e = MAD(-s, y, 1);
  return MAD(s * e, MAD(e, 0.375f, (T)0.5f + 0.3125f * 0.75f * 0x1p-26f), s);
#elif HAS_ESTIMATES && BITS == 64
  Tn y = estimate_rsqrt(x + SMALLEST_NORMAL);
  Tn s = x * y;
  *half_inverse = 0.5f * y;
  return MAD(s, MAD(-*half_inverse, s, 0.5f), s);
#else
  Tn s = root(x);
  *half_inverse = add_to_exponent(crude_reciprocal(s), (Un)-1);
  return s;
#endif
}
