// Evaluates the fitter's polynomials and names its constants, for the type T.

#include "two_word.h"

#define K(name) K_OF(name, T)
#define K_OF(name, type) K_PASTED(name, type)
#define K_PASTED(name, type) name##_##type
// A constant that the fitter split into NAME_1 and NAME_2.
#define TWO_WORD_K(name) two_words((Tn)K(name##_1), (Tn)K(name##_2))

#define TABLE(type, name) static constant __attribute__((aligned(64))) type name[]

// The fitter defines each list as a macro, and makes it an array through COEFFICIENTS.
#define ONCE(c) c,
#define ARRAY(type, name) static constant type name[] = {name(ONCE)};
#ifdef PREFERS_WHOLE_COEFFICIENTS
// With 16 registers most coefficients come from memory. LLVM would broadcast each one, which costs an
// instruction; a whole vector that it cannot see into is just an operand. `weak` hides the value.
#define REPEATED_float(c) (float8)(c),
#define REPEATED_double(c) (double4)(c),
#define REGISTER_float float8
#define REGISTER_double double4
#define COEFFICIENTS(type, name) \
  ARRAY(type, name) __attribute__((weak)) constant REGISTER_##type name##_lanes[] = {name(REPEATED_##type)};
#define IN_LANES_AT_THIS_WIDTH (N * BITS == 256)
#define IN_LANES(name) (constant Tn *)CAT(K(name), _lanes)
#else
#define COEFFICIENTS ARRAY
#define IN_LANES_AT_THIS_WIDTH 0
#define IN_LANES(name) 0
#endif

#define TERMS_OF(name) (sizeof(K(name)) / sizeof(T))
#define POLYNOMIAL(x, name) polynomial(x, K(name), IN_LANES(name), TERMS_OF(name), 0)
// The same with only one rounding at the size of the constant term.
#define CAREFUL_POLYNOMIAL(x, name) polynomial(x, K(name), IN_LANES(name), TERMS_OF(name), 1)
// The same by Horner's rule alone, which has the fewest operations.
#define HORNER(x, name) polynomial(x, K(name), IN_LANES(name), TERMS_OF(name), TERMS_OF(name))
// One of two polynomials of the same length, by the integer in the low bits.
#define POLYNOMIAL_BY_PARITY(x, low_bits, odd, even) polynomial_by_parity(x, low_bits, K(odd), K(even), TERMS_OF(odd))
// The numerator and the denominator of a rational function.
#define ABOVE(x, name) POLYNOMIAL(x, name##_above)
#define BELOW(x, name) POLYNOMIAL(x, name##_below)

// The body of a function that sums `count` terms by Horner's rule. With SPLITS_CHAINS the even and
// the odd terms of a long polynomial make one chain each, but for the lowest `single` terms.
#define RETURN_SUM_OF_TERMS(x, term, count, single)                             \
  if (count == 1) return term(0);                                               \
  bool is_long = SPLITS_CHAINS && count - single >= (FUSED ? BY_TYPE(8, 7) : 4); \
  int lowest_paired = is_long ? single : count - 2;                             \
  Tn upper = term(count - 1);                                                   \
  Tn lower = term(count - 2);                                                   \
  _Pragma("unroll") for (int i = count - 3; i >= lowest_paired; i--) {          \
    Tn next = MAD(upper, small_square(x), term(i));                             \
    upper = lower;                                                              \
    lower = next;                                                               \
  }                                                                             \
  Tn sum = MAD(upper, x, lower);                                                \
  _Pragma("unroll") for (int i = lowest_paired - 1; i >= 0; i--) sum = MAD(sum, x, term(i)); \
  return sum

#pragma each T(float double) N(widths) if(NATIVE)
#define COEFFICIENT(i) (IN_LANES_AT_THIS_WIDTH ? lanes[i] : (Tn)terms[i])

// Neighbouring terms pair up first, as in Estrin's scheme, which shortens the chain further.
INLINE Tn polynomial_in_pairs(Tn x, constant T *terms, constant Tn *lanes, int count) {
#define PAIR(i) (2 * (i) + 1 < count ? MAD(COEFFICIENT(2 * (i) + 1), x, COEFFICIENT(2 * (i))) : COEFFICIENT(2 * (i)))
  Tn square = small_square(x);
  int pairs = (count + 1) / 2;
  RETURN_SUM_OF_TERMS(square, PAIR, pairs, 1);
}

INLINE Tn polynomial(Tn x, constant T *terms, constant Tn *lanes, int count, int single) {
  bool gains_from_pairs = FUSED ? BITS == 64 && count >= 5 : count >= 6;
  if (SPLITS_CHAINS && gains_from_pairs && !single) return polynomial_in_pairs(x, terms, lanes, count);
  RETURN_SUM_OF_TERMS(x, COEFFICIENT, count, single);
}

INLINE Tn polynomial_by_parity(Tn x, Un low_bits, constant T *odd, constant T *even, int count) {
#define COEFFICIENT_BY_PARITY(i) by_parity(low_bits, odd[i], even[i])
  RETURN_SUM_OF_TERMS(x, COEFFICIENT_BY_PARITY, count, 0);
}
