// libdevice's names for the functions that OpenCL lacks.

#include "libdevice.h"
#define AT_THE_EXTREMES(x) flushed(x)
#include "special/bessel.h"
#include "special/statistics.h"

#pragma each T(float double) N(1)
T NV(j0)(T x) { return bessel_j0(x); }
T NV(j1)(T x) { return flushed(bessel_j1(x)); }
T NV(y0)(T x) { return bessel_y0(flushed(x)); }
T NV(y1)(T x) { return bessel_y1(flushed(x)); }
T NV(cyl_bessel_i0)(T x) { return bessel_i0(x); }
T NV(cyl_bessel_i1)(T x) { return flushed(bessel_i1(x)); }

T NV(erfcx)(T x) { return flushed(scaled_erfc(x)); }
T NV(erfinv)(T x) { return inverse_erf(x); }
T NV(erfcinv)(T x) { return inverse_erfc(flushed(x)); }
T NV(normcdf)(T x) { return flushed(normal_cdf(x)); }
T NV(normcdfinv)(T x) { return inverse_normal_cdf(flushed(x)); }

T NV(rcbrt)(T x) { return reciprocal_cbrt(flushed(x)); }
T NV(rhypot)(T x, T y) { return length_of((CAT(T, 4))(x, y, 0, 0), 2, true); }
T NV(norm3d)(T x, T y, T z) { return length_of((CAT(T, 4))(x, y, z, 0), 3, false); }
T NV(rnorm3d)(T x, T y, T z) { return length_of((CAT(T, 4))(x, y, z, 0), 3, true); }
T NV(norm4d)(T x, T y, T z, T w) { return length_of((CAT(T, 4))(x, y, z, w), 4, false); }
T NV(rnorm4d)(T x, T y, T z, T w) { return length_of((CAT(T, 4))(x, y, z, w), 4, true); }

// Of any number of elements. The low word goes into the sum, whose error would otherwise grow with that number.
SHARED T length_of(int count, private const T *v, bool reciprocal) {
  TwoWord sum = two_words((T)0, (T)0);
  for (int i = 0; i < count; i++) sum = plus_square(sum, v[i]);
  if (LIKELY(!IS_EXTREME(sum.high))) return root_of_sum(normalized(sum), reciprocal, true);
  TwoWord scaled = two_words((T)0, (T)0);
  bool has_infinity = false;
  for (int i = 0; i < count; i++) {
    scaled = plus_square(scaled, flushed(v[i]) * scale_for(sum.high));
    has_infinity |= absolute(v[i]) == INF;
  }
  return rescaled_root(sum.high, normalized(scaled), has_infinity, reciprocal);
}

T NV(norm)(int count, private const T *v) { return length_of(count, v, false); }
T NV(rnorm)(int count, private const T *v) { return length_of(count, v, true); }

// C(k + 1) = 2k C(k) / x - C(k - 1), from orders 0 and 1 up to n >= 1. It is stable for Y, and for J up to
// the order x. The factor has two words, since one rounding of 2 / x would act as an error in x.
SHARED T recurrence(int n, T x, T previous, T current) {
  T high = 2 / x;
  T low = MAD(-high, x, 2) * 0.5f * high;
  T k = 1;
  for (int i = 1; i < n && absolute(current) < INF; i++, k++) {
    T next = MAD(MAD(k, high, k * low), current, -previous);
    previous = current;
    current = next;
  }
  return current;
}

// Past the order x, J(k) / J(k - 1) = x / (2k - x J(k + 1) / J(k)) forgets its start on the way down.
SHARED T ratio_of_orders(int n, int below, T x) {
  T ratio = 0;
  for (T k = n + round_even(MAD(root(x), BY_TYPE(2, 3.5f), BY_TYPE(6, 10))), left = k - n; left > 0; left--, k--)
    ratio = x * reciprocal(MAD(-x, ratio, 2 * k));
  T product = 1;
  for (int k = n; k > below && product != 0; k--) {
    ratio = quotient(x, MAD(-x, ratio, 2 * (T)k));
    product *= ratio;
  }
  return product;
}

// CUDA gives NaN for a negative order, and from order 2 on +0 at either infinity.
T NV(jn)(int n, T x) {
  T a = absolute(x);
  if (a == INF && n > 1) return 0;
  int stable = a < n ? (int)a : n;
  T y = bessel_j0(a);
  if (stable > 0) y = recurrence(stable, a, y, bessel_j1(a));
  if (stable < n) y *= ratio_of_orders(n, stable, a);
  return n < 0 ? NOT_A_NUMBER : flip_sign(flushed(y), n & 1 ? sign_of(x) : 0);
}

T NV(yn)(int n, T x) {
  x = flushed(x);
  T y = bessel_y0(x);
  if (n > 0) y = recurrence(n, x, y, bessel_y1(x));
  return n < 0 ? NOT_A_NUMBER : x == INF ? 0 : y != y && x >= 0 ? -INF : y;
}
