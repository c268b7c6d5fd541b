// The geometric functions.

#include "primitives.h"
#include "types.h"
#include "unfused.h"

// A sum of squares from SAFE_SUM up to the largest number has lost nothing to underflow. Otherwise
// the vector is scaled by RESCALE or its inverse, which brings any finite sum into that range.
#define SAFE_SUM CAT(SAFE_SUM_, T)
#define SAFE_SUM_float 0x1p-96f
#define SAFE_SUM_double 0x1p-960
#define RESCALE CAT(RESCALE_, T)
#define RESCALE_float 0x1p100f
#define RESCALE_double 0x1p600

#pragma each T(floats)
BUILTIN T dot(T p, T q) { return p * q; }
BUILTIN T length(T p) { return MAGNITUDE(p); }
BUILTIN T distance(T p, T q) { return length(p - q); }
BUILTIN T normalize(T p) { return p == p ? sign(p) : p; }

#pragma each T(float double) N(1)
// One unsigned comparison tests both ends of the range, and fails for NaN.
INLINE bool is_safe(T sum) {
  return AS(Un, sum) - AS(Un, SAFE_SUM) < AS(Un, INF) - AS(Un, SAFE_SUM);
}

// No sum is subnormal by the time it gets here, so a GPU's bare instructions will do.
#if HAS_ESTIMATES && BITS == 32 && !REPRODUCIBLE
INLINE T root(T sum) { return estimate_sqrt(sum); }
INLINE T inverse_root(T sum) {
  T y = estimate_rsqrt(sum);
#if HAS_LOOSE_RSQRT
  // One Newton step: with an estimate over 2 ulp off, normalize would exceed its 4 ulp at two lanes.
  y = MAD(MAD(-sum * y, y, 1), 0.5f * y, y);
#endif
  return y;
}
#else
INLINE T root(T sum) { return sqrt(sum); }
INLINE T inverse_root(T sum) { return rsqrt(sum); }
#endif

#pragma once
// GPUs chain multiply-adds. CPUs multiply all lanes at once, which needs no fma to give the same bits anywhere.
#define CHAINS_PRODUCTS (!VECTOR_BITS && !REPRODUCIBLE)

#pragma each T(float double) if(CHAINS_PRODUCTS)
BUILTIN T dot(CAT(T, 2) p, CAT(T, 2) q) { return mad(p.y, q.y, p.x * q.x); }
BUILTIN T dot(CAT(T, 3) p, CAT(T, 3) q) { return mad(p.z, q.z, dot(p.xy, q.xy)); }
BUILTIN T dot(CAT(T, 4) p, CAT(T, 4) q) { return mad(p.w, q.w, dot(p.xyz, q.xyz)); }

#pragma each T(float double) if(!CHAINS_PRODUCTS)
INLINE T total(CAT(T, 2) p) { return p.x + p.y; }
INLINE T total(CAT(T, 3) p) { return p.x + p.y + p.z; }
INLINE T total(CAT(T, 4) p) { return total(p.lo + p.hi); }

#pragma each T(float double) N(2 3 4)
#if !CHAINS_PRODUCTS
BUILTIN T dot(Tn p, Tn q) { return total(p * q); }
#endif

BUILTIN T length(Tn p) {
  T sum = dot(p, p), unscale = 1;
  if (UNLIKELY(!is_safe(sum))) {
    p *= sum < 1 ? RESCALE : 1 / RESCALE;
    unscale = sum < 1 ? 1 / RESCALE : RESCALE;
    sum = dot(p, p);
  }
  return root(sum) * unscale;
}

BUILTIN T distance(Tn p, Tn q) { return length(p - q); }

BUILTIN Tn normalize(Tn p) {
  T sum = dot(p, p);
  if (LIKELY(is_safe(sum))) return p * inverse_root(sum);

  // Scaling up comes first and scaling down last, so that no lane underflows on the way.
  T up = sum < 1 ? RESCALE : 1, down = sum < 1 ? 1 : 1 / RESCALE;
  p *= up;
  sum = dot(p * down, p * down);
  if (sum == INF) {
    p = isinf(p) ? sign(p) : p * 0;
    sum = dot(p, p);
    down = 1;
  }
  return p * inverse_root(sum == 0 ? 1 : sum) * down;
}

// Floats hold the squares of all halves.
#pragma each T(half) N(2 3 4)
BUILTIN T dot(Tn p, Tn q) { return dot(CONVERT(floatn, p), CONVERT(floatn, q)); }
BUILTIN T length(Tn p) { return root(dot(CONVERT(floatn, p), CONVERT(floatn, p))); }
BUILTIN T distance(Tn p, Tn q) { return distance(CONVERT(floatn, p), CONVERT(floatn, q)); }
BUILTIN Tn normalize(Tn p) { return CONVERT(Tn, unfused(normalize(CONVERT(floatn, p)))); }

// The products are not fused, so that cross(p, p) is exactly 0.
#pragma each T(floats) N(3)
BUILTIN Tn cross(Tn p, Tn q) {
#if BITS == 16
  return CONVERT(Tn, cross(CONVERT(floatn, p), CONVERT(floatn, q)));
#else
  return (p * q.yzx - p.yzx * q).yzx;
#endif
}

#pragma each T(floats) N(4)
BUILTIN Tn cross(Tn p, Tn q) { return (Tn)(cross(p.xyz, q.xyz), 0); }

#pragma each T(float) N(1 2 3 4)
BUILTIN T fast_length(Tn p) { return BY_SHAPE(length(p), half_sqrt(dot(p, p))); }
BUILTIN T fast_distance(Tn p, Tn q) { return fast_length(p - q); }

BUILTIN Tn fast_normalize(Tn p) {
  T sum = dot(p, p);
  return BY_SHAPE(sum < FLT_MIN ? p : normalize(p), p * (sum < FLT_MIN ? 1 : native_rsqrt(sum)));
}
