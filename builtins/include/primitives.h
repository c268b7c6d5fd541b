// The floating-point operations that algorithms are written in, at the NATIVE widths.
//
// target/primitives.h says what the hardware has, each as a condition that may depend on T and N:
//   FUSED              mul_add rounds once
//   HAS_FMA            llvm.fma is an instruction, even if a slow one
//   HAS_ROUNDING       llvm.floor, ceil, trunc and rint are instructions
//   HAS_ESTIMATES      division and sqrt are slow, and estimate_reciprocal, estimate_rsqrt and, for
//                      float, estimate_sqrt, _exp2, _log2, _sin and _cos exist. They flush subnormals.
//                      Reciprocals and roots are good to about 1 ulp in float and 20 bits in double
//   HAS_COARSE_ESTIMATES  coarse_reciprocal and coarse_rsqrt of float are good to 11 bits, and flush
//   HAS_EXACT_SQRT     llvm.sqrt is correctly rounded all the same
//   HAS_ACCURATE_EXP2  estimate_exp2 is within 2 ulp
//   HAS_ACCURATE_LOG2  estimate_log2 is within 1 ulp
//   HAS_SCALING        scale_by is one instruction
//   PREFERS_DIVISION   a division costs less than five multiplications and additions
//   PREFERS_ONE_PATH   rare paths are inlined, so one general path is shorter than two
//   SLOW_SUBNORMALS    subnormals are kept, but a product with one takes many times as long
//   PREFERS_FUSED_PRODUCTS  a multiplication that underflows stalls, and a fused multiply-add does not
//   CHOOSES_CHEAPLY    by_parity is one instruction, which leaves the multipliers free
//   PREFERS_WHOLE_COEFFICIENTS  a whole vector in memory is a free operand, and a broadcast is not
//   PREFERS_LEAN       FUSED, and Precise spends the rest of its 1 ulp on fewer operations and shorter chains
//   TABLE_BITS         table_entry reads a table of this size in one instruction: 0, 256 or 1024
//   HAS_DISSECTION     binary_exponent, significand, fraction_past, bounded, larger_magnitude,
//                      fine_reciprocal, fine_rsqrt and or_special are one instruction each
// It may also OVERRIDE any helper.

#include "target/primitives.h"

// The accuracy. A target may leave it to a control constant, so test it with `if`, never `#if`.
#ifndef PRECISE
#ifdef ACCURACY_FAST
#define PRECISE 0
#else
#define PRECISE 1
#endif
#endif

#include "target/vendor.h"
// Whether Precise may take a shorter method, which is within a quarter ulp of a vendor that errs so much.
#define VENDOR_ERRS(name, ulp) (FUSED && VENDOR_ERROR_##name >= (float)(ulp))

#ifndef TABLE_BITS
#define TABLE_BITS 0
#endif
#define TABLE_LENGTH (TABLE_BITS / BITS)
#ifndef HAS_DISSECTION
#define HAS_DISSECTION 0
#endif
#ifndef HAS_ESTIMATES
#define HAS_ESTIMATES 0
#define HAS_EXACT_SQRT 1
#endif
#ifndef HAS_COARSE_ESTIMATES
#define HAS_COARSE_ESTIMATES 0
#endif
#ifndef HAS_ACCURATE_LOG2
#define HAS_ACCURATE_LOG2 0
#endif
#ifndef HAS_SCALING
#define HAS_SCALING 0
#endif
#ifndef PREFERS_ONE_PATH
#define PREFERS_ONE_PATH 0
#endif
#ifndef PREFERS_DIVISION
#define PREFERS_DIVISION 0
#endif
#ifndef SLOW_SUBNORMALS
#define SLOW_SUBNORMALS 0
#endif
#ifndef PREFERS_FUSED_PRODUCTS
#define PREFERS_FUSED_PRODUCTS 0
#endif
#ifndef PREFERS_LEAN
#define PREFERS_LEAN 0
#endif
#ifndef CHOOSES_CHEAPLY
#define CHOOSES_CHEAPLY 0
#endif
#ifndef FINITE_ONLY
#define FINITE_ONLY 0
#define ROUNDS_SQRT_CORRECTLY 0
#endif

// A CPU overlaps only a few long chains of operations, so there two short ones are worth a few more.
#define SPLITS_CHAINS (VECTOR_BITS > 0)

#include "same_bits.h"

// Picks by the type: BY_TYPE(for float, for double).
#define BY_TYPE(single, dual) CAT(BY_TYPE_, T)(single, dual)
#define BY_TYPE_float(single, dual) single
#define BY_TYPE_double(single, dual) dual

#define MANTISSA_BITS (BITS == 16 ? 10 : BITS == 32 ? 23 : 52)
#define BIAS (BITS == 16 ? 15 : BITS == 32 ? 127 : 1023)
#define WORD(value) ((UNSIGNED_OF(T))(value))
#define SIGN_BIT WORD(WORD(1) << (BITS - 1))
#define MANTISSA_MASK WORD((WORD(1) << MANTISSA_BITS) - 1)
// 2^n as a constant, for n in the normal range.
#define POWER_OF_2(n) AS(T, WORD(WORD((n) + BIAS) << MANTISSA_BITS))
#define SMALLEST_NORMAL POWER_OF_2(1 - BIAS)
#define INF ((T)INFINITY)
#define NOT_A_NUMBER ((T)NAN)

#define from_bits(bits) AS(Tn, (Un)(bits))
// mul_add, with scalars and other literals converted to Tn.
#define MAD(a, b, c) mul_add((Tn)(a), (Tn)(b), (Tn)(c))
// These two give NaN for a NaN x.
#define at_most(x, limit) capped(x, (T)(limit))
#define at_least(x, limit) floored(x, (T)(limit))
// The value in the lanes where the mask holds, and 0 in the others.
#define WHERE(mask, value) ((mask) ? (Tn)(value) : (Tn)0)
// `value = replacement` in the lanes where `rare` holds, at the cost of one branch when none does.
#define IN_RARE_LANES(rare, value, replacement) \
  if (UNLIKELY(any_lane(rare))) value = (rare) ? (replacement) : value

#pragma each T(floats) N(widths) if(NATIVE)
BUILTIN Tn llvm_fma(Tn, Tn, Tn) INTRINSIC("fma");
BUILTIN Tn llvm_fmuladd(Tn, Tn, Tn) INTRINSIC("fmuladd");
BUILTIN Tn llvm_copysign(Tn, Tn) INTRINSIC("copysign");
BUILTIN Tn llvm_rint(Tn) INTRINSIC("rint");
// Keeps a kernel's unsafe-math option from simplifying (x + c) - c.
BUILTIN Tn opaque(Tn) INTRINSIC("arithmetic.fence");

INLINE Un bits_of(Tn x) { return AS(Un, x); }
INLINE Un sign_of(Tn x) { return bits_of(x) & SIGN_BIT; }
INLINE Tn absolute(Tn x) { return __builtin_elementwise_abs(x); }
// A sum that is not negative, in a form that a kernel's unsafe-math option cannot cancel. A fence costs
// nothing, but stops loops of scalars from being vectorized, and AMD's back end fails on a uniform one.
INLINE Tn kept(Tn sum) { return N > 1 ? opaque(sum) : absolute(sum); }
INLINE Tn with_sign_of(Tn x, Tn sign) { return llvm_copysign(x, sign); }
// `sign` is SIGN_BIT or 0.
INLINE Tn flip_sign(Tn x, Un sign) { return from_bits(bits_of(x) ^ sign); }
INLINE Mask is_infinity(Tn x) { return x == INF; }
INLINE Mask below_infinity(Tn x) { return x < INF; }
INLINE Mask has_sign(Tn x) { return AS(In, x) < (In)0; }
INLINE Tn by_sign(Tn x, Tn negative, Tn positive) { return has_sign(x) ? negative : positive; }

#if FUSED && !HAS_FMA
OUTLINED Tn software_fma(Tn a, Tn b, Tn c) { return fma(a, b, c); }
#endif

// a * b + c, rounded once if FUSED, else once or twice.
INLINE Tn mul_add(Tn a, Tn b, Tn c) {
#if FUSED && !HAS_FMA
  return software_fma(a, b, c);
#elif FUSED
  return llvm_fma(a, b, c);
#elif VECTOR_BITS
  return a * b + c;
#else
  return llvm_fmuladd(a, b, c);
#endif
}

// a * b, which a kernel's -ffp-contract=fast cannot fuse into a later sum. A fence would stop loops of
// scalars from being vectorized, so those add 0, and a zero may lose its sign.
INLINE Tn rounded_product(Tn a, Tn b) { return !FUSED ? a * b : N > 1 ? opaque(a * b) : MAD(a, b, 0); }

INLINE Tn capped(Tn x, T limit) { return limit < x ? (Tn)limit : x; }
INLINE Tn floored(Tn x, T limit) { return limit > x ? (Tn)limit : x; }

// These two give b for a NaN a. For a NaN b they give either.
#if VECTOR_BITS
INLINE Tn lesser(Tn a, Tn b) { return a < b ? a : b; }
INLINE Tn greater(Tn a, Tn b) { return a > b ? a : b; }
#else
INLINE Tn lesser(Tn a, Tn b) { return __builtin_elementwise_min(a, b); }
INLINE Tn greater(Tn a, Tn b) { return __builtin_elementwise_max(a, b); }
#endif

#if HAS_ROUNDING
INLINE Tn round_even(Tn x) { return llvm_rint(x); }
INLINE Tn round_down(Tn x) { return __builtin_elementwise_floor(x); }
INLINE Tn round_up(Tn x) { return __builtin_elementwise_ceil(x); }
INLINE Tn round_to_zero(Tn x) { return __builtin_elementwise_trunc(x); }
#else
// From 2^MANTISSA_BITS on every number is whole, so adding that rounds the fraction away.
INLINE Tn round_magnitude(Tn a) {
  Tn shift = a < POWER_OF_2(MANTISSA_BITS) ? (Tn)POWER_OF_2(MANTISSA_BITS) : (Tn)0;
  return kept(a + shift) - shift;
}
INLINE Tn round_even(Tn x) { return flip_sign(round_magnitude(absolute(x)), sign_of(x)); }
INLINE Tn round_down(Tn x) {
  Tn n = round_even(x);
  return n - (n > x ? (Tn)1 : (Tn)0);
}
INLINE Tn round_up(Tn x) { return -round_down(-x); }
INLINE Tn round_to_zero(Tn x) {
  Tn a = absolute(x), n = round_magnitude(a);
  return flip_sign(n - (n > a ? (Tn)1 : (Tn)0), sign_of(x));
}
#endif

#pragma each T(float double) N(vectors) if(NATIVE)
INLINE bool any_lane(Mask mask) { return __builtin_reduce_or(mask) != 0; }

#pragma once
INLINE bool any_lane(int mask) { return mask != 0; }
