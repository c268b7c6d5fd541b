// Bessel functions of orders 0 and 1. Allowed: 6 ulp, and 2 for y0 and y1 in float below 12. From
// there on the error of j and y counts in ulp of their amplitude.

#include "gen/math/exp.h"
#include "roots.h"

// Each lane reads a row of its own, which NVIDIA's constant memory would serve one at a time.
#define PIECES(type, name) static global const __attribute__((aligned(64))) type name[]
#include "gen/math/fits/bessel.h"

// The bits after the exponent that choose a piece, and the numbers in its row.
#define PIECE_BITS BY_TYPE(4, 3)
#define PIECE_LENGTH BY_TYPE(8, 14)

#pragma each T(float double) N(1)
// Counted from the one that starts at 1/2.
INLINE int piece_of(T x) { return (TOP_WORD(x) - TOP_WORD((T)0.5f)) >> (MANTISSA_BITS - (BITS - 32) - PIECE_BITS); }

SHARED T piecewise(T x, global const T *pieces, uint piece) {
  global const T *row = pieces + piece * PIECE_LENGTH;
  T t = x - row[0];
  T sum = row[PIECE_LENGTH - 1];
#pragma unroll
  for (int i = PIECE_LENGTH - 2; i > 2; i--) sum = MAD(sum, t, row[i]);
  return MAD(t * t, sum, MAD(t, row[2], row[1]));
}

// sin(x - offset pi + phase), for x >= 12, |phase| < 1/30 and an offset of -1/4, 1/4 or 3/4. Only the
// absolute error is small.
SHARED T shifted_sine(T x, T offset, T phase) {
  if (UNLIKELY(beyond(x, POWER_OF_2(BY_TYPE(17, 32))))) {
    // Here the phase's square no longer counts.
    T cosine, sine = sincos(x, &cosine);
    T c = offset > 0.5f ? -1 : 1;
    T s = offset > 0 ? 1 : -1;
    return MAD(phase, c * cosine + s * sine, c * sine - s * cosine) * (T)M_SQRT1_2;
  }
  Un parity;
  T half_turns = nearest(MAD(x, M_1_PI, -offset), &parity) + offset;
  T r = MAD(half_turns, -K(HALF_TURN_1), x) + MAD(half_turns, -K(HALF_TURN_2), phase);
  return flip_sign(MAD(r * r * r, POLYNOMIAL(r * r, wave_series), r), parity << (BITS - 1));
}

// For x >= 12, J + iY = M e^(i theta), where theta approaches x - (2 order + 1) pi / 4.
INLINE T oscillating(T x, int order, bool is_second_kind) {
  T scale = inverse_root(x);
  T inverse = scale * scale;
  T z = inverse * inverse;
  T modulus = order ? POLYNOMIAL(z, modulus1_series) : POLYNOMIAL(z, modulus0_series);
  T phase = inverse * (order ? POLYNOMIAL(z, phase1_series) : POLYNOMIAL(z, phase0_series));
  T y = modulus * scale * shifted_sine(x, (T)(0.5f * (order + is_second_kind) - 0.25f), phase);
  return x == INF ? 0 : y;
}

// J's first piece covers all below 1/2.
INLINE T first_kind(T x, int order) {
  T a = absolute(x);
  if (!(a < 12)) return oscillating(a, order, false);
  return piecewise(a, order ? K(j1_pieces) : K(j0_pieces), (uint)max(piece_of(a) + 1, 0));
}

SHARED T bessel_j0(T x) { return first_kind(x, 0); }
SHARED T bessel_j1(T x) { return flip_sign(first_kind(x, 1), sign_of(x)); }

// Below 1/2, Y0(x) = ln(x) J0(x) 2 / pi + R(x). The logarithm's exponent is kept apart, and exact.
SHARED T bessel_y0(T x) {
  if (!(x < 0.5f)) return x < 12 ? piecewise(x, K(y0_pieces), (uint)piece_of(x)) : oscillating(x, 0, true);
  T z = x * x;
  TwoWord bits = fast_two_sum((T)exponent_of(x), log2(mantissa_of(x)));
  T factor_low = MAD(z, POLYNOMIAL(z, y0_log_series), K(Y0_PER_BIT_2));
  T small = MAD(bits.high, factor_low, MAD(bits.low, K(Y0_PER_BIT_1), POLYNOMIAL(z, y0_series)));
  T y = MAD(bits.high, K(Y0_PER_BIT_1), small);
  return is_ordinary(x) ? y : x == -INF ? NOT_A_NUMBER : -INF;
}

// Below 1/2, Y1(x) = (ln(x) J1(x) - 1 / x) 2 / pi + R(x): one quotient, whose dividend has two words.
SHARED T bessel_y1(T x) {
  if (!(x < 0.5f)) return x < 12 ? piecewise(x, K(y1_pieces), (uint)piece_of(x)) : oscillating(x, 1, true);
  T z = x * x;
  T regular = MAD(log2(x), POLYNOMIAL(z, y1_log_series), POLYNOMIAL(z, y1_series));
  TwoWord dividend = two_words(-K(Y1_POLE_1), MAD(z, regular, -K(Y1_POLE_2)));
  T lifted = x * POWER_OF_2(BITS);
  T inverse = reciprocal(lifted);
  T q = dividend.high * inverse;
  T y = MAD(MAD(-q, lifted, dividend.high) + dividend.low, inverse, q) * POWER_OF_2(BITS);
  return lifted == 0 ? -INF : y;
}

// The modified Bessel functions. Below a limit, I(a) / a^order is a series in z = a^2. Its logarithm has a
// slope of about 1 / (2a + 2) in z, which serves to correct for z's rounding error. From there on, I(a) =
// e^a / sqrt(a) times a slowly changing factor.
INLINE T modified(T a, int order) {
  if (a >= BY_TYPE(8, 16)) {
    T bounded = lesser(a, (T)BY_TYPE(100, 800));
    T scale = inverse_root(bounded);
    T t = scale * scale;
    T factor = (order ? POLYNOMIAL(t, i1_tail) : POLYNOMIAL(t, i0_tail)) * scale;
    Un twos;
    T r = reduce_exp(bounded, nearest(bounded, K(LOG2_E), &twos));
    T y = MAD(factor, MAD(r * r, POLYNOMIAL(r, expm1_series), r), factor);
    // Scaled short of its size, so that only the product can overflow.
    return add_to_exponent(y, twos - BY_TYPE(64, 256)) * POWER_OF_2(BY_TYPE(64, 256));
  }
  T z = a * a;
  T y = order ? POLYNOMIAL(z, i1_series) : POLYNOMIAL(z, i0_series);
  y = MAD(y, MAD(a, a, -z) * estimate_reciprocal(MAD(a, 2, 2 + 3 * order)), y);
  return order ? a * y : y;
}

SHARED T bessel_i0(T x) { return modified(absolute(x), 0); }
SHARED T bessel_i1(T x) { return flip_sign(modified(absolute(x), 1), sign_of(x)); }
