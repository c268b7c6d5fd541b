// What the portable sources ask of a target, beyond the floating-point questions of primitives.h. Each
// is a condition that may depend on T and N. target/traits.h gives the answers that differ from these.

#include "target/traits.h"

// ---- The hardware.

// Vector registers have lanes of that type. No CPU selector has arithmetic on vectors of half.
#ifndef HAS_LANES_OF
#define HAS_LANES_OF(type) (VECTOR_BITS > 0 && !(IS_FLOAT(type) && BITS_OF(type) == 16))
#endif
// A cast between float and half is an instruction.
#ifndef HAS_HALF_CASTS
#define HAS_HALF_CASTS 0
#endif
// A cast between floats and 64-bit integers is the best code at this width. On 32-bit CPUs it is a
// library call or x87 code.
#ifndef CASTS_LONGS
#define CASTS_LONGS (!VECTOR_BITS || POINTER_BITS == 64)
#endif
// The same, for the direction from floats to integers.
#ifndef CASTS_TO_LONGS
#define CASTS_TO_LONGS CASTS_LONGS
#endif
// One instruction gives the top of a product of longs, and is the best way at this width.
#ifndef MULTIPLIES_LONGS
#define MULTIPLIES_LONGS (VECTOR_BITS && POINTER_BITS == 64 && N <= 2)
#endif
// A multiplier for T ignores the top eight bits of its operands.
#ifndef MULTIPLIES_24_BITS
#define MULTIPLIES_24_BITS 0
#endif
// hadd, or rhadd if it `rounds`, is best written as a widened sum, the only form in which LLVM finds
// instructions such as pavgb.
#ifndef HALVES_WIDE
#define HALVES_WIDE(rounds) (BITS <= 16 && (N == 1 || (rounds && !IS_SIGNED(T))))
#endif
// Leading and trailing zeros are counted fastest in the exponent of a float.
#ifndef COUNTS_BY_EXPONENT
#define COUNTS_BY_EXPONENT 0
#endif
// One instruction gathers the top bits of all lanes.
#ifndef GATHERS_SIGNS
#define GATHERS_SIGNS 0
#endif
// estimate_rsqrt of a float may be more than 2 ulp off.
#ifndef HAS_LOOSE_RSQRT
#define HAS_LOOSE_RSQRT 0
#endif
// Arithmetic on halves goes through float. This may read a control constant, so test it with `if`.
#ifndef WIDENS_HALVES
#define WIDENS_HALVES 0
#endif

// ---- The ways of clang and of the back end.

// Storing the low bits of a float converts the float instead.
#ifndef MISSTORES_FLOAT_BITS
#define MISSTORES_FLOAT_BITS 0
#endif
// Two Tn must be compared one lane at a time.
#ifndef COMPARES_BY_LANE
#define COMPARES_BY_LANE 0
#endif
// A Tn in the address space SPACE must be loaded and stored one element at a time. A target that keeps
// a space's arrays in registers also defines IN_REGISTERS_<space>.
#ifndef MOVES_BY_ELEMENT
#define MOVES_BY_ELEMENT 0
#endif
// A product and its rounding to half are wrongly fused, unless the intrinsic OPAQUE_COPY lies between.
#ifndef FUSES_NARROWING
#define FUSES_NARROWING 0
#endif
// The optimiser turns calls to pow and its kin into calls to __pow_fast and the like.
#ifndef CALLS_FAST_POWERS
#define CALLS_FAST_POWERS 0
#endif
// The compiler replaces calls to printf, so the library defines none.
#ifndef LOWERS_PRINTF
#define LOWERS_PRINTF 0
#endif
// event_t differs between versions of clang, so async copies are defined without that parameter.
#ifndef DROPS_EVENTS
#define DROPS_EVENTS 0
#endif
// Without a generic address space, a pointer into address space 0 still has a name of its own.
#ifndef NAMES_ADDRESS_SPACE_0
#define NAMES_ADDRESS_SPACE_0 1
#endif
