// cvt rounds in any direction. See target/portable/directed.h.

#include "cvt.h"

#define HAS_DIRECTED_CASTS 1
#define DIRECTED_CAST(type, mode, x) CAT3(directed_, type, mode)(x)

#pragma each T(int uint long ulong double) D(float double) MODE(_rtz _rtp _rtn)
INLINE D CAT3(directed_, D, MODE)(T x) {
  D y;
  CVT(y, CAT(PTX_ROUNDING, MODE), D, T, x);
  return y;
}

#pragma each T(int uint long ulong double) D(float double) MODE(_rtz _rtp _rtn) N(vectors)
INLINE Dn CAT3(directed_, D, MODE)(Tn x) { return BY_HALVES(Dn, CAT3(directed_, D, MODE), x); }
