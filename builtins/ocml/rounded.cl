// Arithmetic in a chosen rounding mode. LLVM 15 cannot change the hardware's mode, so each operation is
// done to nearest on the mantissas, and the sign of its rounding error decides whether to step to the
// neighbouring number.

#include "ocml.h"
#include "gen/math/arithmetic.h"

enum rounding { ROUND_rtz, ROUND_rtp, ROUND_rtn };

#pragma each T(float double) N(1)
// (nearest + lost) * 2^exponent, rounded.
SHARED T rounded(T nearest, T lost, int exponent, enum rounding mode) {
  T y = load_exponent(nearest, exponent), dropped = nearest - load_exponent(y, -exponent);
  if (y == 0 && exponent + exponent_of(nearest) > 1 - BIAS - MANTISSA_BITS) return y; // Flushed.
  lost = dropped != 0 ? dropped : lost;
  bool up = mode == ROUND_rtp || (mode == ROUND_rtz && nearest < 0);
  return (up ? lost > 0 : lost < 0) ? nextafter(y, up ? INF : -INF) : y;
}

SHARED T rounded_fma(T a, T b, T c, enum rounding mode) {
  // An exact zero sum is -0 when rounding down, unless both terms are +0.
  T exact = mode == ROUND_rtn ? -llvm_fma(-a, b, -c) : llvm_fma(a, b, c);
  if (!is_ordinary(a) || !is_ordinary(b) || !(absolute(c) < INF)) return exact;
  // A term far below the other matters only by its sign, so its exponent is raised to keep it from
  // underflow.
  int product_exponent = exponent_of(a) + exponent_of(b), floor = -2 * MANTISSA_BITS - 6;
  int exponent = is_ordinary(c) ? max(product_exponent, exponent_of(c)) : product_exponent;
  a = load_exponent(mantissa_of(a), max(product_exponent - exponent, floor));
  b = mantissa_of(b);
  c = load_exponent(mantissa_of(c), max(exponent_of(c) - exponent, floor));
  // The error of an fma (Boldo and Muller, 2011).
  T nearest = llvm_fma(a, b, c), product = a * b, product_error = llvm_fma(a, b, -product);
  T tail = c + product_error, head = product + tail;
  T lost = head - nearest + sum_error(product, tail, head) + sum_error(c, product_error, tail);
  return nearest == 0 ? exact : rounded(nearest, lost, exponent, mode);
}

SHARED T rounded_divide(T a, T b, enum rounding mode) {
  if (!is_ordinary(a) || !is_ordinary(b)) return a / b;
  T dividend = mantissa_of(a), divisor = mantissa_of(b), q = dividend / divisor;
  T lost = flip_sign(llvm_fma(-q, divisor, dividend), sign_of(b));
  return rounded(q, lost, exponent_of(a) - exponent_of(b), mode);
}

T OCML(add_rte)(T a, T b) { return a + b; }
T OCML(sub_rte)(T a, T b) { return a - b; }
T OCML(mul_rte)(T a, T b) { return a * b; }
T OCML(div_rte)(T a, T b) { return a / b; }
T OCML(fma_rte)(T a, T b, T c) { return llvm_fma(a, b, c); }
// Double's root is always correctly rounded, and has enough digits to be rounded again.
T OCML(sqrt_rte)(T x) { return (T)sqrt((double)x); }

SHARED T rounded_sqrt(T x, enum rounding mode) {
  if (!is_ordinary(x) || x < 0) return OCML(sqrt_rte)(x);
  int exponent = exponent_of(x) >> 1;
  T m = load_exponent(x, -2 * exponent), s = OCML(sqrt_rte)(m);
  return rounded(s, llvm_fma(-s, s, m), exponent, mode);
}

#pragma each MODE(_rtz _rtp _rtn) T(float double) N(1)
#define IN_MODE(name) OCML(CAT(name, MODE))
T IN_MODE(fma)(T a, T b, T c) { return rounded_fma(a, b, c, CAT(ROUND, MODE)); }
T IN_MODE(add)(T a, T b) { return IN_MODE(fma)(a, 1, b); }
T IN_MODE(sub)(T a, T b) { return IN_MODE(fma)(a, 1, -b); }
T IN_MODE(mul)(T a, T b) { return IN_MODE(fma)(a, b, from_bits(sign_of(a) ^ sign_of(b))); }
T IN_MODE(div)(T a, T b) { return rounded_divide(a, b, CAT(ROUND, MODE)); }
T IN_MODE(sqrt)(T x) { return rounded_sqrt(x, CAT(ROUND, MODE)); }

#pragma each MODE(_rte _rtz _rtp _rtn) T(half)
// Halves go through double. Rounding twice in one direction equals rounding once, and for rounding to
// nearest double has enough digits that the second rounding does no harm.
#define NARROWED(name, ...) CAT(convert_half, MODE)(CAT4(__ocml_, name, MODE, _f64)(__VA_ARGS__))
T IN_MODE(fma)(T a, T b, T c) { return NARROWED(fma, a, b, c); }
T IN_MODE(add)(T a, T b) { return NARROWED(add, a, b); }
T IN_MODE(sub)(T a, T b) { return NARROWED(sub, a, b); }
T IN_MODE(mul)(T a, T b) { return NARROWED(mul, a, b); }
T IN_MODE(div)(T a, T b) { return NARROWED(div, a, b); }
T IN_MODE(sqrt)(T x) { return NARROWED(sqrt, x); }
