// vloadn and vstoren: vectors at addresses that are aligned only to one element.

#include "unaligned.h"

#pragma each T(numbers) N(vectors) SPACE(readable)
BUILTIN Tn LANES(vload)(size_t offset, const SPACE T *p) {
  const SPACE T *at = p + offset * N;
#if defined(TARGET_R600) && BITS == 64 && N == 3
  // The back end would merge plain loads into one that it then rejects.
  const volatile SPACE T *apart = at;
  return (Tn)(apart[0], apart[1], apart[2]);
#else
  return LOAD(T, at, sizeof(T));
#endif
}

#pragma each T(numbers) N(vectors) SPACE(writable)
BUILTIN void LANES(vstore)(Tn x, size_t offset, SPACE T *p) {
  SPACE T *at = p + offset * N;
  STORE(T, x, at, sizeof(T));
}
