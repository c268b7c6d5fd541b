// The sweep's fast references for sampled inputs: the C library's functions in x87 precision.
// Each is named after the builtin and stores its results in order. Arguments are finite and not zero.

#define _GNU_SOURCE
#include <math.h>

#define ESTIMATE(name, ...)                                  \
  void estimate_##name(const double *args, long double *out) { \
    long double x = args[0], y = args[1];                    \
    long double results[] = {__VA_ARGS__};                   \
    __builtin_memcpy(out, results, sizeof results);          \
  }
#define UNARY(name) ESTIMATE(name, name##l(x))
#define BINARY(name) ESTIMATE(name, name##l(x, y))

// Whole and half turns come off exactly.
static long double sinpi_(long double x) {
  long double nearest = rintl(x), y = sinl(M_PIl * (x - nearest));
  if (x == nearest) return copysignl(0, x);
  return rintl(nearest / 2) == nearest / 2 ? y : -y;
}
static long double cospi_(long double x) { return sinl(M_PIl * (0.5L - fabsl(x - 2 * rintl(x / 2)))); }

static long double root(long double x, int n) {
  if (x < 0 && n % 2 == 0) return NAN;
  // 1 / n is rounded, so the whole multiples of n come out of the exponent first.
  int whole = ilogbl(x) / n;
  long double rest = ldexpl(fabsl(x), -whole * n);
  return copysignl(ldexpl(expl(logl(rest) / n), whole), x);
}

static long double gamma_sign(long double x) { return x > 0 ? 1 : x == floorl(x) ? 0 : sinpi_(x) < 0 ? -1 : 1; }

UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) UNARY(cbrt) UNARY(cos) UNARY(cosh)
UNARY(erf) UNARY(erfc) UNARY(exp) UNARY(exp10) UNARY(exp2) UNARY(expm1) UNARY(lgamma) UNARY(log) UNARY(log10)
UNARY(log1p) UNARY(log2) UNARY(sin) UNARY(sinh) UNARY(tan) UNARY(tanh) UNARY(tgamma)
BINARY(atan2) BINARY(fmod) BINARY(hypot) BINARY(pow) BINARY(remainder)
ESTIMATE(acospi, acosl(x) / M_PIl)
ESTIMATE(asinpi, asinl(x) / M_PIl)
ESTIMATE(atanpi, atanl(x) / M_PIl)
ESTIMATE(atan2pi, atan2l(x, y) / M_PIl)
ESTIMATE(cospi, cospi_(x))
ESTIMATE(divide, x / y)
ESTIMATE(lgamma_r, lgammal(x), gamma_sign(x))
ESTIMATE(pown, powl(x, y))
ESTIMATE(powr, x < 0 ? NAN : powl(x, y))
ESTIMATE(rootn, root(x, y))
ESTIMATE(rsqrt, 1 / sqrtl(x))
ESTIMATE(sincos, sinl(x), cosl(x))
ESTIMATE(sinpi, sinpi_(x))
ESTIMATE(tanpi, sinpi_(x) / cospi_(x))
