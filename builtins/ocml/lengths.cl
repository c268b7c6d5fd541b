// Lengths of vectors, their reciprocals and rcbrt. Allowed: 2 ulp.

#include "ocml.h"
#include "gen/math/arithmetic.h"

// An infinity outweighs a NaN. A float's square fits in a double, with digits to spare; doubles are
// scaled, and what the sum of their squares lost is put back to first order.
SHARED double length_of(double4 v, bool of_doubles, bool reciprocal) {
  double largest = fmax(fmax(fabs(v.x), fabs(v.y)), fmax(fabs(v.z), fabs(v.w))), sum = 0, lost = 0;
  int exponent = 0;
  if (of_doubles) frexp(largest, &exponent);
#pragma unroll
  for (int i = 0; i < 4; i++) {
    double x = ldexp(v[i], -exponent), square = x * x;
    lost += fma(x, x, -square) + sum_error(sum, square, sum + square);
    sum += square;
  }
  if (largest == INFINITY) sum = largest;
  double y = reciprocal ? rsqrt(sum) : sqrt(sum);
  if (of_doubles && is_ordinary(sum)) y = fma(y, lost * estimate_reciprocal(sum) * (reciprocal ? -0.5 : 0.5), y);
  return ldexp(y, reciprocal ? -exponent : exponent);
}

#pragma each T(floats)
#define LENGTH(x, y, z, w, reciprocal) (T)length_of((double4)(x, y, z, w), BITS == 64, reciprocal)
T OCML(len3)(T x, T y, T z) { return LENGTH(x, y, z, 0, false); }
T OCML(len4)(T x, T y, T z, T w) { return LENGTH(x, y, z, w, false); }
T OCML(rhypot)(T x, T y) { return LENGTH(x, y, 0, 0, true); }
T OCML(rlen3)(T x, T y, T z) { return LENGTH(x, y, z, 0, true); }
T OCML(rlen4)(T x, T y, T z, T w) { return LENGTH(x, y, z, w, true); }

#pragma each T(float double)
// One Newton step takes out the errors of the root and the division.
T OCML(rcbrt)(T x) {
  T r = 1 / cbrt(x), h = fma(-x * r, r * r, (T)1);
  return h == h ? fma(r * h, (T)1 / 3, r) : r;
}

#pragma each T(half)
THROUGH(rcbrt, float)
