// cvt rounds floats and doubles to halves in any direction.

#include "cvt.h"

#pragma each N(widths)
INLINE OVERRIDE ushortn to_half(doublen x) { return AS(ushortn, CONVERT(binary16n, x)); }

#pragma each T(float double) MODE(_rtz _rtp _rtn)
INLINE OVERRIDE ushort CAT(to_half, MODE)(T x) {
  ushort bits;
  CVT(bits, CAT(PTX_ROUNDING, MODE), half, T, x);
  return bits;
}

#pragma each T(float double) MODE(_rtz _rtp _rtn) N(vectors)
SHARED OVERRIDE ushortn CAT(to_half, MODE)(Tn x) {
  return BY_HALVES(ushortn, CAT(to_half, MODE), x);
}
