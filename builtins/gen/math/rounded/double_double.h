// Arithmetic on normal pairs of doubles, good to 2^-102 in each operation (Joldes, Muller and Popescu, 2017).
// A low word that is far below the high one is kept, so a result just beside a midpoint stays on its side.

#include "gen/math/two_word.h"

#pragma each T(double) N(1)
INLINE TwoWord exactly(T x) { return two_words(x, (T)0); }
INLINE TwoWord negated(TwoWord x) { return scaled(x, (T)-1); }
INLINE TwoWord magnitude(TwoWord x) { return scaled(x, with_sign_of((T)1, x.high)); }

// 1 / n.
INLINE TwoWord inverse_of(int n) {
  T q = (T)1 / n;
  return two_words(q, fma(-q, (T)n, (T)1) * q);
}

OUTLINED TwoWord plus(TwoWord a, TwoWord b) {
  TwoWord lows = two_sum(a.low, b.low);
  TwoWord most = normalized(plus_small(two_sum(a.high, b.high), lows.high));
  return normalized(plus_small(most, lows.low));
}

INLINE TwoWord plus(TwoWord a, T b) { return plus(a, exactly(b)); }
INLINE TwoWord minus(TwoWord a, TwoWord b) { return plus(a, negated(b)); }

OUTLINED TwoWord times(TwoWord a, TwoWord b) {
  T highs = a.high * b.high;
  return fast_two_sum(highs, fma(a.high, b.high, -highs) + (a.high * b.low + a.low * b.high));
}

INLINE TwoWord times(TwoWord a, T b) { return times(a, exactly(b)); }

OUTLINED TwoWord over(TwoWord a, TwoWord b) {
  T q = a.high / b.high;
  return fast_two_sum(q, minus(a, times(b, q)).high / b.high);
}

// For x >= 0. The low word is 0 just where the root is exact.
OUTLINED TwoWord root_of(TwoWord x) {
  T s = sqrt(x.high);
  return s == 0 ? x : fast_two_sum(s, (fma(-s, s, x.high) + x.low) / (s + s));
}

// |x| in one word, rounded to odd, so that rounding it again to a narrower type is as good as rounding x.
INLINE T magnitude_rounded_to_odd(TwoWord x) {
  x = magnitude(x);
  return x.low == 0 ? x.high : from_bits((bits_of(x.high) - (x.low < 0)) | 1);
}
