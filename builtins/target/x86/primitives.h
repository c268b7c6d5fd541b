// x86, from SSE2 to AVX-512. See include/primitives.h for what a target supplies.

#if defined(__FMA__) || defined(__FMA4__)
#define FUSED 1
#else
#define FUSED 0
#endif
#define HAS_FMA FUSED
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

#ifdef __AVX512F__
INLINE float16 coarse_reciprocal(float16 x) { return (float16)(coarse_reciprocal(x.lo), coarse_reciprocal(x.hi)); }
INLINE float16 coarse_rsqrt(float16 x) { return (float16)(coarse_rsqrt(x.lo), coarse_rsqrt(x.hi)); }

#define HAS_SCALING (N * BITS == 512)
// The last two arguments are the lane mask and "round as MXCSR says".
INLINE float16 scale_by(float16 x, float16 n) OVERRIDE { return __builtin_ia32_scalefps512_mask(x, n, x, 0xffff, 4); }
INLINE double8 scale_by(double8 x, double8 n) OVERRIDE { return __builtin_ia32_scalefpd512_mask(x, n, x, 0xff, 4); }
#endif
