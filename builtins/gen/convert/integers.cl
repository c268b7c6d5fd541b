// Conversions between integers, on which rounding modes have no effect.

#include "names.h"

#pragma each T(integers) D(integers) N(widths) MODE(_ _rte _rtz _rtp _rtn)
BUILTIN Dn TO(D, MODE)(Tn x) { return CONVERT(Dn, x); }

// Back ends turn a clamp and a truncation into their packing instructions.
BUILTIN Dn TO(D, CAT(_sat, MODE))(Tn x) {
#if IS_SIGNED(T) && (!IS_SIGNED(D) || BITS_OF(D) < BITS)
  x = GREATER(x, (T)MIN_OF(D));
#endif
#if MAX_OF(D) < MAX_OF(T)
  x = LESSER(x, (T)MAX_OF(D));
#endif
  return CONVERT(Dn, x);
}
