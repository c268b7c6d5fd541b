// Under `#pragma each`, a conversion goes from the element type T to the element type D.

#include "gen/types.h"

#define Dn LANES(D)
// The name of the conversion to `type` at this width, with a suffix such as _sat_rte.
#define TO(type, suffix) CAT(LANES(CAT(convert_, type)), suffix)

// Like INTRINSIC, for one that converts a Tn to lanes of `type`.
#define CAST_INTRINSIC(name, type) __asm__("llvm." name OVERLOAD(type) OVERLOAD(T))
#define OVERLOAD(type) "." BY_SHAPE("", "v" STRING(N)) STRING(LLVM_NAME_OF(type))

// Whether a cast between floats and 64-bit integers is the best code at this width. On 32-bit CPUs
// it is a library call or x87 code, and AVX2 would take the lanes one at a time.
#if VECTOR_BITS && POINTER_BITS == 32
#define CASTS_LONGS 0
#elif defined(__AVX2__) && !defined(__AVX512DQ__)
#define CASTS_LONGS (N <= 2)
#else
#define CASTS_LONGS 1
#endif
