// x86, from SSE2 to AVX-512. See include/primitives.h for what a target supplies.

#if defined(__FMA__) || defined(__FMA4__)
#define HAS_FMA 1
#else
#define HAS_FMA 0
#endif
#define FUSED HAS_FMA
#define PREFERS_DIVISION (!FUSED)
#define SLOW_SUBNORMALS 1

#ifdef __SSE4_1__
#define HAS_ROUNDING 1
#else
#define HAS_ROUNDING 0
#endif

// Lanes compare as unsigned only from AVX-512 on, and AVX's integer lanes fill half a register.
#define LACKS_UNSIGNED_LANES (N > 1 && N * BITS < 512)
#ifndef __AVX2__
#define LACKS_INTEGER_LANES (N * BITS > 128)
#endif

// Scalars divide, so that loops over them can be vectorized.
#define HAS_COARSE_ESTIMATES (N > 1)
INLINE float4 coarse_reciprocal(float4 x) { return __builtin_ia32_rcpps(x); }
INLINE float4 coarse_rsqrt(float4 x) { return __builtin_ia32_rsqrtps(x); }
#ifdef __AVX__
INLINE float8 coarse_reciprocal(float8 x) { return __builtin_ia32_rcpps256(x); }
INLINE float8 coarse_rsqrt(float8 x) { return __builtin_ia32_rsqrtps256(x); }
#endif

#ifdef __AVX2__
#define PREFERS_WHOLE_COEFFICIENTS
INLINE float8 table_entry(constant float *table, uint8 index) {
  return __builtin_ia32_permvarsf256(*(constant float8 *)table, as_int8(index));
}

#define CHOOSES_CHEAPLY (N * BITS == 512 || (N == 4 && BITS == 64))
INLINE double4 by_parity(ulong4 low_bits, double odd, double even) OVERRIDE {
  return __builtin_ia32_vpermilvarpd256((double4)(even, odd, even, odd), as_long4(low_bits << 1));
}
#endif

#if defined(__AVX2__) && !defined(__AVX512F__)
#define TABLE_BITS (N == 8 && BITS == 32 ? 256 : 0)
#define PREFERS_LEAN 1

// Keeps the back end from merging the instruction that gives x into the one that takes it.
BUILTIN float8 unmerged(float8 x) __asm__("llvm.arithmetic.fence.v8f32");

// Zen 3 permutes a register faster than memory.
INLINE float8 table_entry(constant float *table, uint8 index) OVERRIDE {
  return __builtin_ia32_permvarsf256(unmerged(*(constant float8 *)table), as_int8(index));
}

// LLVM would choose vtestps, which takes more from the multipliers than vpmovmskb does.
typedef char char32 __attribute__((ext_vector_type(32)));
INLINE bool any_lane(int8 mask) OVERRIDE { return __builtin_ia32_pmovmskb256(AS(char32, unmerged(as_float8(mask)))) != 0; }
INLINE bool any_lane(long4 mask) OVERRIDE { return any_lane(as_int8(mask)); }

// LLVM would compare first.
INLINE float8 by_sign(float8 x, float8 negative, float8 positive) OVERRIDE {
  return __builtin_ia32_blendvps256(positive, negative, x);
}
INLINE double4 by_sign(double4 x, double4 negative, double4 positive) OVERRIDE {
  return __builtin_ia32_blendvpd256(positive, negative, x);
}
#endif

#ifdef __AVX512F__
INLINE float16 coarse_reciprocal(float16 x) { return (float16)(coarse_reciprocal(x.lo), coarse_reciprocal(x.hi)); }
INLINE float16 coarse_rsqrt(float16 x) { return (float16)(coarse_rsqrt(x.lo), coarse_rsqrt(x.hi)); }

#define HAS_SCALING (N * BITS == 512)
#define HAS_DISSECTION (N * BITS == 512)
// That is true of Zen at any width, but with 16 registers the addend of 0 costs too much.
#define PREFERS_FUSED_PRODUCTS (N * BITS == 512)
#define TABLE_BITS (N * BITS == 512 ? 1024 : N == 8 && BITS == 32 ? 256 : 0)

#define KIND_float ps512
#define KIND_double pd512
// An instruction on all lanes. Its last arguments are the value of masked lanes, and the mask.
#define AVX512(name, ...) CAT4(__builtin_ia32_, name, CAT(KIND_, T), _mask)(__VA_ARGS__)
#define ALL_LANES (Tn)0, (1 << N) - 1
#define AS_MXCSR_SAYS 4
#endif

#pragma each T(float double) N(8 16) if(N * BITS == 512 && VECTOR_BITS == 512)
INLINE Tn scale_by(Tn x, Tn n) OVERRIDE { return AVX512(scalef, x, n, ALL_LANES, AS_MXCSR_SAYS); }

// x = significand(x) * 2^binary_exponent(x), subnormals included. The significand is in [1, 2), and NaN
// for a negative x; that of 0 and infinity is 1.
INLINE Tn binary_exponent(Tn x) { return AVX512(getexp, x, ALL_LANES, AS_MXCSR_SAYS); }
INLINE Tn significand(Tn x) { return AVX512(getmant, x, 0xc, ALL_LANES, AS_MXCSR_SAYS); }

// x less the nearest multiple of 1 / TABLE_LENGTH, and 0 for an infinity.
INLINE Tn fraction_past(Tn x) { return AVX512(reduce, x, (BITS == 32 ? 5 : 4) << 4, ALL_LANES, AS_MXCSR_SAYS); }

// x, held between -limit and limit. A NaN becomes one of those.
INLINE Tn bounded(Tn x, T limit) { return AVX512(range, x, (Tn)limit, 2, ALL_LANES, AS_MXCSR_SAYS); }

// The zeros, the infinities and the subnormals.
INLINE Mask is_abnormal(Tn x) OVERRIDE {
#if BITS == 32
  return __builtin_ia32_cvtmask2d512(AVX512(fpclass, x, 0x3e, 0xffff));
#else
  return __builtin_ia32_cvtmask2q512(AVX512(fpclass, x, 0x3e, 0xff));
#endif
}

// The larger of |x| and |y|, or the one that is not a quiet NaN.
INLINE Tn larger_magnitude(Tn x, Tn y) { return AVX512(range, x, y, 0xb, ALL_LANES, AS_MXCSR_SAYS); }

// Good to 14 bits, and exact at powers of 2 and of 4.
INLINE Tn fine_reciprocal(Tn x) { return AVX512(rcp14, x, ALL_LANES); }
INLINE Tn fine_rsqrt(Tn x) { return AVX512(rsqrt14, x, ALL_LANES); }

// y, but x where that is 0, infinite or NaN. Each digit answers one class of x, and 1 means x.
INLINE Tn or_special(Tn y, Tn x) { return AVX512(fixupimm, y, x, (In)0x00110111, 0, (1 << N) - 1, AS_MXCSR_SAYS); }

INLINE Tn table_entry(constant T *table, Un index) {
  constant Tn *halves = (constant Tn *)table;
  return CAT(__builtin_ia32_vpermi2var, CAT(KIND_, T))(halves[0], AS(In, index), halves[1]);
}
