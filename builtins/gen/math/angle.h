// Puts together the results of the inverse circular functions, in radians or, if `in_turns`, half turns.
// Each is a multiple of pi / 4 plus an odd series.

#include "polynomial.h"
#include "gen/math/fits/asin.h"
#include "gen/math/fits/sin.h"

// What the functions count their multiple in. Precise counts eighths of a turn, for an exact product.
#define EIGHTH (PRECISE ? (T)1 : in_turns ? (T)0.25f : K(PI) / 4)

#pragma each T(float double) N(widths) if(NATIVE)
// base + t + t z p for Fast. Whatever can be is settled before the polynomial p, so that few
// instructions wait for it.
INLINE Tn fast_angle(Tn base, Tn t, Tn z, Tn p, bool in_turns) {
  Tn cube = small_product(t, z);
  return in_turns ? MAD(MAD(cube, p, t), K(INVERSE_PI), base) : MAD(cube, p, t + base);
}

// The same in radians, as good as a GPU's vendor's: t has one word, but the base has two.
INLINE Tn rough_angle(Tn eighths, Tn t, Tn z, Tn p) {
  return MAD(eighths, K(QUARTER_PI_1), t) + MAD(t * z, p, eighths * K(QUARTER_PI_2));
}

// The same under 1 ulp, given base + t in two words.
INLINE Tn precise_angle(TwoWord linear, Tn t, Tn z, Tn p, bool in_turns) {
  TwoWord radians = two_words(linear.high, MAD(small_product(t, z), p, linear.low));
  if (!in_turns) return rounded(radians);
  // Unfused, the product would round so large a low word twice more.
  if (!FUSED) radians = normalized(radians);
  return rounded_product(scaled(radians, (Tn)LIFT), TWO_WORD_K(INVERSE_PI)) * (1 / LIFT);
}

// t plus up to 4 times the first word of pi / 4, by Fast2Sum.
INLINE TwoWord plus_leading_eighths(Tn t, Tn eighths) {
  Tn sum = MAD(eighths, K(QUARTER_PI_1), t);
  return two_words(sum, MAD(eighths, K(QUARTER_PI_1), -sum) + t);
}

// t plus up to 4 eighths of a turn.
INLINE TwoWord plus_eighths(TwoWord t, Tn eighths) {
  TwoWord sum = plus_leading_eighths(t.high, eighths);
  return two_words(sum.high, MAD(eighths, K(QUARTER_PI_2), t.low + sum.low));
}
