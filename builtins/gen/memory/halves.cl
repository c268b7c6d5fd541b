// Loads and stores of floats and doubles that memory holds as halves.

#include "gen/convert/half.h"
#include "unaligned.h"

// The `a` forms are aligned to the whole vector, in which three lanes take the room of four.
#define ALIGNED_STRIDE BY_THREE(4, N)

#pragma each N(widths) SPACE(readable)
BUILTIN floatn LANES(vload_half)(size_t offset, const SPACE half *p) {
  const SPACE ushort *at = (const SPACE ushort *)p + offset * N;
#if IN_REGISTERS && N > 1
  return from_half(LANES(vload)(0, at));
#else
  return from_half(LOAD(ushort, at, 2));
#endif
}

#pragma each N(vectors) SPACE(readable)
BUILTIN floatn LANES(vloada_half)(size_t offset, const SPACE half *p) {
#if IN_REGISTERS
  return LANES(vload_half)(0, p + offset * ALIGNED_STRIDE);
#else
  return from_half(((const SPACE ushortn *)p)[offset]);
#endif
}

#pragma each T(float double) N(widths) SPACE(writable) MODE(_ _rte _rtz _rtp _rtn)
BUILTIN void CAT(LANES(vstore_half), MODE)(Tn x, size_t offset, SPACE half *p) {
  SPACE ushort *at = (SPACE ushort *)p + offset * N;
  ushortn bits = CAT(to_half, MODE)(x);
#if IN_REGISTERS && N > 1
  LANES(vstore)(bits, 0, at);
#else
  STORE(ushort, bits, at, 2);
#endif
}

#if N > 1
BUILTIN void CAT(LANES(vstorea_half), MODE)(Tn x, size_t offset, SPACE half *p) {
  SPACE ushort *at = (SPACE ushort *)p + offset * ALIGNED_STRIDE;
  ushortn bits = CAT(to_half, MODE)(x);
#if IN_REGISTERS
  LANES(vstore)(bits, 0, at);
#else
  STORE(ushort, bits, at, 2 * ALIGNED_STRIDE);
#endif
}
#endif
