// Whether an estimate in double decides the rounding of the true value to float or half.

// The quick phase's relative error is under 2^-37. The fitter holds the sum of a result's fits to 2^-37.2, and
// its roundings, which `pow` magnifies most, add under 2^-44.
#define QUICK_BITS 37
// That of Fast's double, with 128 times the room that OpenCL's 16 ulp need.
#define DOUBT 0x1p-41
// The bits of a double that a normal float drops.
#define DROPPED_BITS 29

#define HAS_OWN_CODE (BITS == 16 ? N == 1 : NATIVE)
// On x86 a cast from double to half would call the C library.
#define NARROWED(x) LANES(CAT(convert_, T))(x)

// The even words of two registers, in the order that one instruction gives.
#define EVEN_WORDS_AT(i) i, i + 2, i + N, i + N + 2
#define EVEN_WORDS_4 EVEN_WORDS_AT(0)
#define EVEN_WORDS_8 EVEN_WORDS_4, EVEN_WORDS_AT(4)
#define EVEN_WORDS_16 EVEN_WORDS_8, EVEN_WORDS_AT(8), EVEN_WORDS_AT(12)

#pragma each T(half float) N(widths) if(HAS_OWN_CODE)
// Whether an end of the estimate's range rounds otherwise than it did, to y. Its error is relative to `size`.
INLINE Mask is_doubtful(Tn y, doublen estimate, doublen size) {
  return (NARROWED(estimate - DOUBT * size) < y) | (NARROWED(estimate + DOUBT * size) > y);
}

#pragma each T(float) N(widths) if(NATIVE)
// A cheaper test for the quick phase, of normal results: whether any lane is near a midpoint, or else rare.
INLINE bool needs_more(doublen estimate, Mask rare) {
#if N == 1
  Un low_words = as_ulong(estimate);
#else
  Un low_words = bits_of(__builtin_shufflevector(AS(Tn, estimate.lo), AS(Tn, estimate.hi), CAT(EVEN_WORDS_, N)));
#endif
  uint midpoint = 1u << (DROPPED_BITS - 1);
  uint error_in_ulp = 1u << (DBL_MANT_DIG - QUICK_BITS);
  Un deciding_bits = rare ? (Un)0 : (Un)(2 * midpoint - 2 * error_in_ulp);
  return any_lane(((low_words - (midpoint - error_in_ulp)) & deciding_bits) == 0);
}
