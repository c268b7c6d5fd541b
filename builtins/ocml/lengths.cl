// Lengths of vectors, their reciprocals and rcbrt. Allowed: 2 ulp.

#include "ocml.h"

// An infinity outweighs a NaN. Only doubles need scaling: a float's square fits in a double.
SHARED double length_of(double4 v, bool scaled, bool reciprocal) {
  double largest = fmax(fmax(fabs(v.x), fabs(v.y)), fmax(fabs(v.z), fabs(v.w)));
  int exponent = 0;
  if (scaled) {
    frexp(largest, &exponent);
    v = (double4)(ldexp(v.x, -exponent), ldexp(v.y, -exponent), ldexp(v.z, -exponent), ldexp(v.w, -exponent));
  }
  double sum = largest == INFINITY ? largest : fma(v.x, v.x, fma(v.y, v.y, fma(v.z, v.z, v.w * v.w)));
  return reciprocal ? ldexp(rsqrt(sum), -exponent) : ldexp(sqrt(sum), exponent);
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
