// Evaluates the fitter's polynomials and names its constants, for the type T.

#include "arithmetic.h"

#define K(name) K_OF(name, T)
#define K_OF(name, type) K_PASTED(name, type)
#define K_PASTED(name, type) name##_##type

// The fitter defines each list as a macro, and makes it an array through COEFFICIENTS.
#define ONCE(c) c,
#define ARRAY(type, name) static constant type name[] = {name(ONCE)};
#ifdef __AVX2__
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

#define POLYNOMIAL(x, name) polynomial(x, K(name), IN_LANES(name), sizeof(K(name)) / sizeof(T))
#define ABOVE(x, name) POLYNOMIAL(x, name##_above)
#define BELOW(x, name) POLYNOMIAL(x, name##_below)

#define TERM(i) (IN_LANES_AT_THIS_WIDTH ? lanes[i] : (Tn)c[i])
// Estrin's scheme: neighbouring terms pair up, then neighbouring pairs, and so on.
#define PAIR(i) (i + 1 < count ? MAD(TERM(i + 1), x, TERM(i)) : TERM(i))
#define FOUR(i) (i + 2 < count ? MAD(PAIR(i + 2), x2, PAIR(i)) : PAIR(i))
#define EIGHT(i) (i + 4 < count ? MAD(FOUR(i + 4), x2 * x2, FOUR(i)) : FOUR(i))

#pragma each T(float double) N(widths) if(NATIVE)
// Horner's rule is shortest, but a CPU overlaps only a few long chains, so there longer polynomials
// take Estrin's scheme, and unfused ones soonest. The leading pair is added last, since its roundings
// matter most. There, count is at most 14.
INLINE Tn polynomial(Tn x, constant T *c, constant Tn *lanes, int count) {
  if (!VECTOR_BITS || count < (FUSED ? BY_TYPE(8, 6) : 4)) {
    Tn sum = TERM(count - 1);
#pragma unroll
    for (int i = count - 2; i >= 0; i--) sum = MAD(sum, x, TERM(i));
    return sum;
  }
  Tn x2 = x * x;
  if (count <= 10) return MAD(EIGHT(2), x2, PAIR(0));
  return MAD(MAD(EIGHT(6), x2 * x2, FOUR(2)), x2, PAIR(0));
}
