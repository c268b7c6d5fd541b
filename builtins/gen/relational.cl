// The relational functions. OpenCL's comparisons already give 1 for scalars and -1 in lanes.

#include "types.h"

#pragma each T(floats) N(widths)
BUILTIN Mask isequal(Tn x, Tn y) { return x == y; }
BUILTIN Mask isnotequal(Tn x, Tn y) { return x != y; }
BUILTIN Mask isgreater(Tn x, Tn y) { return x > y; }
BUILTIN Mask isgreaterequal(Tn x, Tn y) { return x >= y; }
BUILTIN Mask isless(Tn x, Tn y) { return x < y; }
BUILTIN Mask islessequal(Tn x, Tn y) { return x <= y; }
BUILTIN Mask islessgreater(Tn x, Tn y) { return (x < y) | (x > y); }
BUILTIN Mask isordered(Tn x, Tn y) { return (x == x) & (y == y); }
BUILTIN Mask isunordered(Tn x, Tn y) { return (x != x) | (y != y); }
BUILTIN Mask isnan(Tn x) { return x != x; }
BUILTIN Mask isinf(Tn x) { return MAGNITUDE(x) == (T)INFINITY; }
BUILTIN Mask isfinite(Tn x) { return MAGNITUDE(x) < (T)INFINITY; }
BUILTIN Mask signbit(Tn x) { return AS(In, x) < (In)0; }

BUILTIN Mask isnormal(Tn x) {
  T least = AS(T, (SIGNED_OF(T))(1L << (DIGITS_OF(T) - 1)));
  return (MAGNITUDE(x) >= least) & (MAGNITUDE(x) < (T)INFINITY);
}

#pragma each T(signed) N(1)
BUILTIN int any(T x) { return x < 0; }
BUILTIN int all(T x) { return x < 0; }

// x86 gathers the top bits with one movmsk; elsewhere it is cheaper to combine the lanes first.
#pragma each T(signed) N(vectors)
#ifdef TARGET_X86
BUILTIN int any(Tn x) { return __builtin_reduce_or(x < (Tn)0) != 0; }
BUILTIN int all(Tn x) { return __builtin_reduce_and(x < (Tn)0) != 0; }
#else
BUILTIN int any(Tn x) { return __builtin_reduce_or(x) < 0; }
BUILTIN int all(Tn x) { return __builtin_reduce_and(x) < 0; }
#endif

#pragma each T(numbers) N(widths)
BUILTIN Tn bitselect(Tn a, Tn b, Tn c) {
  return AS(Tn, (In)(((AS(In, a) ^ AS(In, b)) & AS(In, c)) ^ AS(In, a)));
}

// Like select, `?:` tests a scalar for nonzero and each lane of a vector for its top bit.
BUILTIN Tn select(Tn a, Tn b, In c) { return c ? b : a; }
BUILTIN Tn select(Tn a, Tn b, Un c) { return c ? b : a; }
