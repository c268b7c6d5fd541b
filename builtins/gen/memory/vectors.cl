// vloadn and vstoren: vectors at addresses that are aligned only to one element.

#include "unaligned.h"

#pragma each T(numbers) N(vectors) SPACE(readable)
BUILTIN Tn LANES(vload)(size_t offset, const SPACE T *p) {
  const SPACE T *at = p + offset * N;
  return LOAD(T, at, sizeof(T));
}

#pragma each T(numbers) N(vectors) SPACE(writable)
BUILTIN void LANES(vstore)(Tn x, size_t offset, SPACE T *p) {
  SPACE T *at = p + offset * N;
  STORE(T, x, at, sizeof(T));
}
