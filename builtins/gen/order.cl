// min, max and clamp, for integers and floats, and fmin and fmax.

#include "types.h"

#pragma each T(integers) N(widths)
BUILTIN Tn min(Tn x, Tn y) { return LESSER(x, y); }
BUILTIN Tn max(Tn x, Tn y) { return GREATER(x, y); }
BUILTIN Tn clamp(Tn x, Tn low, Tn high) { return LESSER(GREATER(x, low), high); }

#pragma each T(floats) N(widths)
BUILTIN Tn min(Tn x, Tn y) { return y < x ? y : x; }
BUILTIN Tn max(Tn x, Tn y) { return x < y ? y : x; }
BUILTIN Tn clamp(Tn x, Tn low, Tn high) { return fmin(fmax(x, low), high); }

#if VECTOR_BITS || (REPRODUCIBLE && N == 1)
// A NaN y is replaced first, so that the rest is the pattern of the CPU's min or max instruction.
// Selecting afterwards, or padding the vector, would hide that pattern from LLVM. A GPU's instruction
// would choose differently between two zeros.
BUILTIN Tn fmin(Tn x, Tn y) { y = y == y ? y : x; return x < y ? x : y; }
BUILTIN Tn fmax(Tn x, Tn y) { y = y == y ? y : x; return x > y ? x : y; }
#elif N == 1
BUILTIN Tn fmin(Tn x, Tn y) { return LESSER(x, y); }
BUILTIN Tn fmax(Tn x, Tn y) { return GREATER(x, y); }
#else
SPREAD_2(T, fmin, T, T)
SPREAD_2(T, fmax, T, T)
#endif

#pragma each T(numbers) N(vectors)
BUILTIN Tn min(Tn x, T y) { return min(x, (Tn)y); }
BUILTIN Tn max(Tn x, T y) { return max(x, (Tn)y); }
BUILTIN Tn clamp(Tn x, T low, T high) { return clamp(x, (Tn)low, (Tn)high); }
