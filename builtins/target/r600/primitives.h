// Evergreen and Northern Islands. Only some of these chips have a fused multiply-add.

#define FUSED 0
#define HAS_FMA 0
#define HAS_ROUNDING 1
#define HAS_ESTIMATES 1

float r600_rsqrt(float) __asm__("llvm.r600.recipsqrt.ieee.f32");
float r600_sqrt(float) __asm__("llvm.sqrt.f32");
float llvm_exp2(float) __asm__("llvm.exp2.f32");
float llvm_log2(float) __asm__("llvm.log2.f32");
float llvm_sin(float) __asm__("llvm.sin.f32");
float llvm_cos(float) __asm__("llvm.cos.f32");

INLINE float estimate_reciprocal(float x) { return 1 / x; }
INLINE float estimate_rsqrt(float x) { return r600_rsqrt(x); }
INLINE float estimate_sqrt(float x) { return r600_sqrt(x); }
INLINE float estimate_exp2(float x) { return llvm_exp2(x); }
INLINE float estimate_log2(float x) { return llvm_log2(x); }
INLINE float estimate_sin(float x) { return llvm_sin(x); }
INLINE float estimate_cos(float x) { return llvm_cos(x); }

// LLVM 19 turns a comparison of |x| with infinity into a class test that this back end lacks.
INLINE int is_infinity(float x) OVERRIDE { return x > FLT_MAX; }
INLINE int below_infinity(float x) OVERRIDE { return x <= FLT_MAX; }
