// NVIDIA sm_70 and later.

#define FUSED 1
#define HAS_FMA 1
#define HAS_ROUNDING 1
#define HAS_ESTIMATES 1
#define HAS_EXACT_SQRT 1
// ex2.approx is within 2 ulp. lg2.approx has only an absolute bound, which is no use near 1.
#define HAS_ACCURATE_EXP2 (BITS == 32)

#define NVVM(type, name, intrinsic)                           \
  BUILTIN type nvvm_##name(type) __asm__("llvm.nvvm." intrinsic); \
  INLINE type name(type x) { return nvvm_##name(x); }

NVVM(float, estimate_reciprocal, "rcp.approx.ftz.f")
NVVM(float, estimate_rsqrt, "rsqrt.approx.ftz.f")
NVVM(float, estimate_sqrt, "sqrt.approx.ftz.f")
NVVM(float, estimate_exp2, "ex2.approx.ftz.f")
NVVM(float, estimate_log2, "lg2.approx.ftz.f")
NVVM(float, estimate_sin, "sin.approx.ftz.f")
NVVM(float, estimate_cos, "cos.approx.ftz.f")
NVVM(double, estimate_reciprocal, "rcp.approx.ftz.d")

// LLVM 15 has no intrinsic for the bare estimate; rsqrt.approx.f64 refines it at length.
INLINE double estimate_rsqrt(double x) {
  double y;
  __asm__("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
  return y;
}
