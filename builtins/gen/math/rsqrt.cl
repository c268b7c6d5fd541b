// rsqrt.

#include "approximated.h"
#include "two_word.h"

#pragma each T(float double) N(widths) if(NATIVE)
// The hardware's estimate on GPUs, and AVX-512's refined. On other CPUs Precise divides first,
// since the root then halves the quotient's error.
// Measured rsqrt: precise, the worst of AVX512, AVX2, Generic
//   float: 0.85 ulp at 0x1.fd7cp-134; all floats; no backward steps
//   double: 0.87 ulp at 0x1.03cbdc7df6ed7p0; 10003200 samples
BUILTIN Tn rsqrt(Tn x) {
#if HAS_ESTIMATES
  Mask small = x < SMALLEST_NORMAL;
  Tn a = x * (small ? (Tn)POWER_OF_2(EVEN_LIFT) : (Tn)1), y = estimate_rsqrt(a);
  if (BITS == 64) {
    Tn e = MAD(-a * y, y, 1); // (1 - e)^-1/2 = 1 + e/2 + 3e^2/8 + ...
    y = is_ordinary(y) ? MAD(y * e, MAD(e, 0.375f, 0.5f), y) : y;
  }
  return y * (small ? (Tn)POWER_OF_2(EVEN_LIFT / 2) : (Tn)1);
#elif HAS_DISSECTION
  Tn y = fine_rsqrt(x);
  TwoWord s = two_product(x, y);
  Tn e = MAD(-s.low, y, MAD(-s.high, y, 1));
  // The next term, 35e^4/128, reaches half an ulp. Up to 2^-13, e^4 is nearest to (2 sqrt 2 - 2) 2^-26 e^2.
  T second = (T)0.375f + 35.0f / 128 * 0.828f * 0x1p-26f;
  Tn series = BITS == 32 ? (Tn)0.5f : MAD(e, MAD(e, 0.3125f, second), 0.5f);
  return or_special(MAD(y * e, series, y), y);
#else
  if (!PRECISE) return 1 / root(x);
  // The scale keeps the quotient normal.
  Mask small = absolute(x) < 1;
  Tn scale = small ? (Tn)(1 / LIFT) : (Tn)LIFT;
  Tn inverse = scale * scale / x;
  Tn y = root(inverse) * (small ? (Tn)LIFT : (Tn)(1 / LIFT));
  // -0 gives -infinity, and -infinity gives NaN.
  return is_infinity(-inverse) ? inverse : is_infinity(-x) ? (Tn)NOT_A_NUMBER : y;
#endif
}
