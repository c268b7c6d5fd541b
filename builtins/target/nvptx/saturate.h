// cvt saturates, but takes NaN to 0 only from float to 32 bits. See target/portable/saturate.h.

#include "cvt.h"

#define SATURATES(type) (BITS == 32 && BITS_OF(type) == 32)
#define SATURATED(type, x) CAT(saturated_, type)(x)

#pragma each D(int uint)
INLINE D CAT(saturated_, D)(float x) {
  D y;
  CVT(y, "rzi", D, float, x);
  return y;
}

#pragma each D(int uint) N(vectors)
INLINE Dn CAT(saturated_, D)(floatn x) { return BY_HALVES(Dn, CAT(saturated_, D), x); }
