// Evaluates the fitter's polynomials and names its constants, for the type T.

#include "arithmetic.h"

#define K(name) K_OF(name, T)
#define K_OF(name, type) K_PASTED(name, type)
#define K_PASTED(name, type) name##_##type
#define POLYNOMIAL(x, name) polynomial(x, K(name), sizeof(K(name)) / sizeof(T))
#define ABOVE(x, name) POLYNOMIAL(x, name##_above)
#define BELOW(x, name) POLYNOMIAL(x, name##_below)

#pragma each T(float double) N(widths) if(NATIVE)
// Horner's rule over c[first], c[first + step], ...
INLINE Tn horner(Tn x, constant T *c, int first, int step, int count) {
  int last = first + (count - 1 - first) / step * step;
  Tn sum = c[last];
#pragma unroll
  for (int i = last - step; i >= first; i -= step) sum = MAD(sum, x, c[i]);
  return sum;
}

// A CPU overlaps too few long chains of multiply-adds, so it runs the even and odd powers side by
// side. The constant term comes last either way, since its rounding matters most.
INLINE Tn polynomial(Tn x, constant T *c, int count) {
  if (!VECTOR_BITS || count < 7) return horner(x, c, 0, 1, count);
  Tn square = x * x;
  return MAD(MAD(horner(square, c, 2, 2, count), x, horner(square, c, 1, 2, count)), x, c[0]);
}
