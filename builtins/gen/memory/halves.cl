// Loads and stores of floats and doubles that memory holds as halves.

#include "gen/convert/half.h"
#include "unaligned.h"

// The `a` forms are aligned to the whole vector, in which three lanes take the room of four.
#define ALIGNED_STRIDE BY_THREE(4, N)

#pragma each N(widths) SPACE(readable)
BUILTIN floatn LANES(vload_half)(size_t offset, const SPACE half *p) {
  const SPACE ushort *at = (const SPACE ushort *)p + offset * N;
  return from_half(LOAD(ushort, at, 2));
}

#pragma each N(vectors) SPACE(readable)
BUILTIN floatn LANES(vloada_half)(size_t offset, const SPACE half *p) {
  return from_half(((const SPACE ushortn *)p)[offset]);
}

#pragma each T(float double) N(widths) SPACE(writable) MODE(_ _rte _rtz _rtp _rtn)
BUILTIN void CAT(LANES(vstore_half), MODE)(Tn x, size_t offset, SPACE half *p) {
  SPACE ushort *at = (SPACE ushort *)p + offset * N;
  ushortn bits = CAT(to_half, MODE)(x);
  STORE(ushort, bits, at, 2);
}

#if N > 1
BUILTIN void CAT(LANES(vstorea_half), MODE)(Tn x, size_t offset, SPACE half *p) {
  SPACE ushort *at = (SPACE ushort *)p + offset * ALIGNED_STRIDE;
  ushortn bits = CAT(to_half, MODE)(x);
  STORE(ushort, bits, at, 2 * ALIGNED_STRIDE);
}
#endif
