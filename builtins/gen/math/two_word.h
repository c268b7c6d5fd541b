// Double-word arithmetic: a number as the unevaluated sum of two (Dekker, 1971). Precise carries its
// leading terms in this way, so that only the last sum rounds at the size of the result.

#include "arithmetic.h"

#define TwoWord CAT(two_word_, Tn)

#pragma each T(float double) N(widths) if(NATIVE)
// |low| is at most a few percent of |high|. It is *normal* if |low| is about an ulp of high or less.
typedef struct {
  Tn high, low;
} TwoWord;

INLINE TwoWord two_words(Tn high, Tn low) { return (TwoWord){high, low}; }
INLINE Tn rounded(TwoWord x) { return x.high + x.low; }
INLINE TwoWord scaled(TwoWord x, Tn power_of_2) { return two_words(x.high * power_of_2, x.low * power_of_2); }
INLINE TwoWord choose(Mask mask, TwoWord a, TwoWord b) { return two_words(mask ? a.high : b.high, mask ? a.low : b.low); }

// Fast2Sum: a + b exactly, where a is a multiple of b's ulp, as it is if |a| >= |b| or a = 0.
INLINE TwoWord fast_two_sum(Tn a, Tn b) {
  Tn sum = a + b;
  return two_words(sum, (a - sum) + b);
}

// TwoSum: a + b exactly.
INLINE TwoWord two_sum(Tn a, Tn b) { return two_words(a + b, sum_error(a, b, a + b)); }

// TwoProduct: a * b, exactly if FUSED.
INLINE TwoWord two_product(Tn a, Tn b) {
  Tn product = PREFERS_FUSED_PRODUCTS ? small_product(a, b) : rounded_product(a, b);
  return two_words(product, cancelling_mul_add(a, b, -product));
}

// a * b + c, where the sum's ulp is no finer than the product's and c is a multiple of it, or the larger.
INLINE TwoWord two_word_mul_add(Tn a, Tn b, Tn c) {
  Tn sum = mul_add(a, b, c);
  return two_words(sum, cancelling_mul_add(a, b, c - sum));
}

INLINE TwoWord normalized(TwoWord x) { return fast_two_sum(x.high, x.low); }
INLINE TwoWord plus_small(TwoWord x, Tn small) { return two_words(x.high, x.low + small); }

// a + b, with Fast2Sum's condition on a and b.high.
INLINE TwoWord fast_sum(Tn a, TwoWord b) { return plus_small(fast_two_sum(a, b.high), b.low); }

INLINE TwoWord product(TwoWord a, Tn b) {
  TwoWord highs = two_product(a.high, b);
  return two_words(highs.high, MAD(a.low, b, highs.low));
}

// a * b for normal b.
INLINE TwoWord product(TwoWord a, TwoWord b) {
  TwoWord most = product(a, b.high);
  return two_words(most.high, MAD(a.high, b.low, most.low));
}

// The same in one word.
INLINE Tn rounded_product(TwoWord a, TwoWord b) { return product_plus(a.high, b.high, MAD(a.low, b.high, a.high * b.low)); }

// a - q b, where the two nearly cancel.
INLINE Tn residual(TwoWord a, Tn q, TwoWord b) { return cancelling_mul_add(-q, b.high, a.high) + MAD(-q, b.low, a.low); }

// a / b, given 1 / b within a few ulp.
INLINE TwoWord quotient(TwoWord a, TwoWord b, Tn inverse) {
  Tn q = rounded_product(a.high, inverse);
  return two_words(q, residual(a, q, b) * inverse);
}

// The same in one word.
INLINE Tn rounded_quotient(TwoWord a, TwoWord b, Tn inverse) {
  Tn q = small_product(a.high, inverse);
  return MAD(residual(a, q, b), inverse, q);
}

// a / b for normal b.
INLINE TwoWord quotient(TwoWord a, TwoWord b) { return quotient(a, b, reciprocal(b.high)); }
