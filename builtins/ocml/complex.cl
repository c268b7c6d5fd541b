// C's complex functions, on (real, imaginary) vectors, with the special values of its Annex G. The inverse
// functions and tanh follow Kahan's "Branch Cuts for Complex Elementary Functions" (1987).
// Allowed: 16 ulp in each part; for cdiv, 4 ulp of the larger part.

#include "ocml.h"
#include "gen/math/exp.h"

#define Complex CAT(T, 2)
// From here on, 1 no longer counts beside a square.
#define LARGE POWER_OF_2(MANTISSA_BITS + 3)
// From here on, e^-x no longer counts beside e^x.
#define ONE_SIDED ((T)BY_TYPE(10, 20))

#pragma each T(float double) N(1)
INLINE Complex times_i(Complex z) { return (Complex)(-z.y, z.x); }
INLINE Complex over_i(Complex z) { return (Complex)(z.y, -z.x); }
// It ignores a NaN.
INLINE T larger_part(Complex z) { return fmax(absolute(z.x), absolute(z.y)); }
// x is a zero, or a subnormal that counts as one.
INLINE T zero_like(T x) { return from_bits(sign_of(x)); }
INLINE Complex times_power_of_2(Complex z, int n) { return (Complex)(load_exponent(z.x, n), load_exponent(z.y, n)); }

// factor e^x 2^twos, where e^x alone may be out of range.
SHARED Complex times_exp(Complex factor, T x, int twos) {
  T bounded = at_least(at_most(x, 2 * BIAS), -2 * BIAS);
  T n = round_even(bounded * K(LOG2_E));
  T power = one_word_exp(reduce_exp(bounded, n));
  // Lifted, so that a subnormal factor keeps its digits.
  return times_power_of_2(factor * LIFT * LIFT * power, (int)greater(n, (T)(-4 * BIAS)) + twos - 64);
}

INLINE Complex cis(T y) {
  T cosine, sine = sincos(y, &cosine);
  return (Complex)(cosine, sine);
}

// x^2 + y^2 - 1 with a small relative error: where the terms cancel, each sum here is exact.
SHARED T squares_less_1(Complex z) {
  TwoWord larger = two_product(larger_part(z), larger_part(z));
  T least = lesser(absolute(z.x), absolute(z.y));
  TwoWord smaller = two_product(least, least);
  TwoWord first = two_sum(larger.high, (T)-1);
  TwoWord second = two_sum(first.high, smaller.high);
  TwoWord lows = two_sum(larger.low, smaller.low);
  return second.high + first.low + second.low + lows.high + lows.low;
}

T OCML(cabs)(Complex z) { return hypot(z.x, z.y); }

// a b + c d, within 1.5 ulp (Kahan).
INLINE T sum_of_products(T a, T b, T c, T d) {
  TwoWord second = two_product(c, d);
  return MAD(a, b, second.high) + second.low;
}

// An infinite number as a direction, with parts of 0 and 1.
INLINE Complex direction(Complex z) {
  return (Complex)(with_sign_of((T)(absolute(z.x) == INF), z.x), with_sign_of((T)(absolute(z.y) == INF), z.y));
}

Complex OCML(cdiv)(Complex a, Complex b) {
  T above = larger_part(a);
  T below = larger_part(b);
  int twos = exponent_of(above) - exponent_of(below);
  Complex p = above == INF ? direction(a) : times_power_of_2(a, -exponent_of(above));
  Complex q = below == INF ? direction(b) : times_power_of_2(b, above == INF ? 0 : -exponent_of(below));
  Complex product = (Complex)(sum_of_products(p.x, q.x, p.y, q.y), sum_of_products(p.y, q.x, -p.x, q.y));
  T norm = MAD(q.x, q.x, q.y * q.y);
  if (b.x == 0 && b.y == 0) return a * with_sign_of(INF, b.x);
  if (above == INF || below == INF) return product * (above == INF ? INF : (T)1) * (below == INF ? (T)0 : (T)1);
  return times_power_of_2(product / norm, twos);
}

Complex OCML(csqrt)(Complex z) {
  if (absolute(z.y) == INF) return (Complex)(INF, z.y);
  int half_exponent = exponent_of(larger_part(z)) >> 1;
  Complex near_1 = times_power_of_2(z, -2 * half_exponent);
  T larger = load_exponent(sqrt(0.5f * (absolute(near_1.x) + hypot(near_1.x, near_1.y))), half_exponent);
  if (absolute(z.x) == INF) larger = INF;
  T smaller = larger == 0 ? 0 : absolute(z.y) / (2 * larger);
  return (Complex)(z.x < 0 ? smaller : larger, with_sign_of(z.x < 0 ? larger : smaller, z.y));
}

Complex OCML(cexp)(Complex z) {
  Complex w = times_exp(cis(z.y), z.x, 0);
  if (absolute(z.x) == INF && !isfinite(z.y)) w = z.x < 0 ? (Complex)0 : (Complex)(INF, NOT_A_NUMBER);
  return (Complex)(w.x, z.y == 0 ? zero_like(z.y) : w.y);
}

Complex OCML(clog)(Complex z) {
  int twos = exponent_of(larger_part(z));
  // Near 1 the exponent would cancel against the rest.
  if (abs(twos) < 8) twos = 0;
  Complex near_1 = times_power_of_2(z, -twos);
  T square = MAD(near_1.x, near_1.x, near_1.y * near_1.y);
  T real = twos == 0 && square > 0.5f && square < 2 ? log1p(squares_less_1(z)) : log(square);
  real = MAD(twos, M_LN2, 0.5f * real);
  return (Complex)(larger_part(z) == INF ? INF : real, atan2(z.y, z.x));
}

// cosh x cos y + i sinh x sin y, or the same with cosh and sinh exchanged.
SHARED Complex hyperbolic(Complex z, bool is_odd) {
  T a = absolute(z.x);
  Complex circle = cis(z.y);
  Complex w = a > ONE_SIDED ? times_exp(circle, a, -1) : circle * (is_odd ? (Complex)(sinh(a), cosh(a)) : (Complex)(cosh(a), sinh(a)));
  if (a == INF && !isfinite(z.y)) w.x = INF;
  if (z.y == 0) w.y = zero_like(z.y);
  T with_sinh = is_odd ? w.x : w.y;
  if (a == 0 && with_sinh != with_sinh) with_sinh = 0;
  with_sinh = flip_sign(with_sinh, sign_of(z.x));
  return is_odd ? (Complex)(with_sinh, w.y) : (Complex)(w.x, with_sinh);
}

Complex OCML(ccosh)(Complex z) { return hyperbolic(z, false); }
Complex OCML(csinh)(Complex z) { return hyperbolic(z, true); }

Complex OCML(ctanh)(Complex z) {
  T t = tan(z.y);
  T secant_squared = MAD(t, t, 1);
  Complex w;
  if (absolute(z.x) > ONE_SIDED) {
    w = (Complex)(with_sign_of((T)1, z.x), times_exp((Complex)(t / secant_squared), -2 * absolute(z.x), 2).x);
    if (absolute(z.x) == INF && t != t) w.y = 0;
    if (absolute(z.x) < INF && t != t) w.x = t;
  } else {
    T s = sinh(z.x);
    w = (Complex)(secant_squared * sqrt(MAD(s, s, 1)) * s, t) / MAD(secant_squared * s, s, 1);
  }
  return (Complex)(z.x == 0 ? zero_like(z.x) : w.x, z.y == 0 ? zero_like(z.y) : w.y);
}

// The inverse sines and cosines of a large z are about log(2z).
INLINE bool is_large(Complex z) { return larger_part(z) > LARGE; }
INLINE Complex log_of_twice(Complex z) { return OCML(clog)(z) + (Complex)(M_LN2, -(T)0); }

// Very near their axis, one part is this slope times the distance. The general form would underflow on the way.
INLINE bool is_beside_axis(T distance) { return absolute(distance) < SMALLEST_NORMAL * LARGE; }
INLINE T slope_beside_axis(T along) { return rsqrt(absolute((1 - along) * (1 + along))); }

Complex OCML(cacosh)(Complex z) {
  if (is_large(z)) return log_of_twice(z);
  Complex below = OCML(csqrt)((Complex)(z.x - 1, z.y));
  Complex above = OCML(csqrt)((Complex)(z.x + 1, z.y));
  T angle = z.x == 0 && z.y != z.y ? (T)M_PI_2 : 2 * atan2(below.y, above.x);
  Complex w = (Complex)(asinh(MAD(below.x, above.x, below.y * above.y)), angle);
  if (UNLIKELY(is_beside_axis(z.y))) {
    T small = z.y * slope_beside_axis(z.x);
    if (absolute(z.x) < 1) w.x = absolute(small);
    if (z.x > 1) w.y = small;
  }
  return w;
}

Complex OCML(cacos)(Complex z) {
  Complex w = OCML(cacosh)(z);
  return (Complex)(absolute(w.y), with_sign_of(w.x, -z.y));
}

// It is odd in each part, so the work is done in the first quadrant.
Complex OCML(casinh)(Complex z) {
  Complex a = (Complex)(absolute(z.x), absolute(z.y));
  Complex w;
  if (is_large(a)) {
    w = log_of_twice(a);
  } else {
    Complex below = OCML(csqrt)((Complex)(1 - a.y, a.x));
    Complex above = OCML(csqrt)((Complex)(1 + a.y, a.x));
    w.x = asinh(MAD(below.x, above.y, below.y * above.x));
    if (UNLIKELY(is_beside_axis(a.x) && a.y < 1)) w.x = a.x * slope_beside_axis(a.y);
    w.y = a.y == 0 ? 0 : atan2(a.y, MAD(below.x, above.x, below.y * above.y));
  }
  return (Complex)(with_sign_of(w.x, z.x), with_sign_of(w.y, z.y));
}

// (log1p(4x / ((1 - x)^2 + y^2)) / 2 + i atan2(2y, 1 - x^2 - y^2)) / 2, in the first quadrant.
Complex OCML(catanh)(Complex z) {
  Complex a = (Complex)(absolute(z.x), absolute(z.y));
  Complex w;
  if (is_large(a)) {
    T half_size = hypot(0.5f * a.x, 0.5f * a.y);
    w.x = half_size == INF ? 0 : 0.25f * (a.x / half_size) / half_size;
    w.y = a.y != a.y || (a.x != a.x && a.y < INF) ? NOT_A_NUMBER : (T)M_PI_2;
  } else {
    // Beside the pole, y^2 could underflow.
    bool is_near_pole = a.x == 1 && a.y < 1 / LARGE;
    T ratio = 4 * a.x / MAD(1 - a.x, 1 - a.x, a.y * a.y);
    w.x = is_near_pole ? 0.5f * ((T)M_LN2 - log(a.y)) : 0.25f * log1p(ratio);
    w.y = a.x != a.x ? a.x : 0.5f * atan2(2 * a.y, 0 - squares_less_1(a));
  }
  return (Complex)(z.x == 0 ? z.x : with_sign_of(w.x, z.x), with_sign_of(w.y, z.y));
}

Complex OCML(ccos)(Complex z) { return OCML(ccosh)(times_i(z)); }
Complex OCML(csin)(Complex z) { return over_i(OCML(csinh)(times_i(z))); }
Complex OCML(ctan)(Complex z) { return over_i(OCML(ctanh)(times_i(z))); }
Complex OCML(casin)(Complex z) { return over_i(OCML(casinh)(times_i(z))); }
Complex OCML(catan)(Complex z) { return over_i(OCML(catanh)(times_i(z))); }
