// sqrt.

#include "arithmetic.h"

#pragma each T(float double) N(widths) if(NATIVE)
// The instruction, which is correctly rounded, or else the GPU's estimate.
// Measured sqrt: precise, the worst of AVX512, AVX2, Generic
//   float: 0.50 ulp at 0x1.fffffep43; all floats; no backward steps
//   double: exact; 1008000 samples
#if HAS_EXACT_SQRT
BUILTIN Tn sqrt(Tn x) { return llvm_sqrt(x); }
#else
// Allowed: 3 ulp in float unless correct rounding is asked for, and correct rounding in double.
BUILTIN Tn sqrt(Tn x) {
  Mask small = x < WELL_SCALED_LOW;
  Tn a = x * (small ? (Tn)POWER_OF_2(EVEN_LIFT) : (Tn)1), s = root(a);
  if (BITS == 64 || REPRODUCIBLE || ROUNDS_SQRT_CORRECTLY) {
    // Tuckerman's test: s is the rounded root if and only if s * below < a <= s * above.
    Tn below = from_bits(bits_of(s) - 1), above = from_bits(bits_of(s) + 1);
    s = llvm_fma(-above, s, a) > 0 ? above : llvm_fma(-below, s, a) <= 0 ? below : s;
    s = a == 0 || is_infinity(a) ? a : s;
  }
  return s * (small ? (Tn)POWER_OF_2(-EVEN_LIFT / 2) : (Tn)1);
}
#endif
