// min, max and clamp, for integers and floats.

#include "types.h"

#pragma each T(integers) N(widths)
BUILTIN Tn min(Tn x, Tn y) { return LESSER(x, y); }
BUILTIN Tn max(Tn x, Tn y) { return GREATER(x, y); }
BUILTIN Tn clamp(Tn x, Tn low, Tn high) { return LESSER(GREATER(x, low), high); }

#pragma each T(floats) N(widths)
BUILTIN Tn min(Tn x, Tn y) { return y < x ? y : x; }
BUILTIN Tn max(Tn x, Tn y) { return x < y ? y : x; }
#if NATIVE
BUILTIN Tn clamp(Tn x, Tn low, Tn high) { return fmin(fmax(x, low), high); }
#else
// Padded only once, or LLVM no longer finds the min and max instructions.
SPREAD_3(T, clamp, T, T, T)
#endif

#pragma each T(numbers) N(vectors)
BUILTIN Tn min(Tn x, T y) { return min(x, (Tn)y); }
BUILTIN Tn max(Tn x, T y) { return max(x, (Tn)y); }
BUILTIN Tn clamp(Tn x, T low, T high) { return clamp(x, (Tn)low, (Tn)high); }
