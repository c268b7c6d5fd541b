// Every math function at the widths where its algorithm is not instantiated, and the overloads that
// differ only in a scalar argument or in the address space of a pointer.

#include "spread.h"

#pragma each F(rounded_unary sqrt fabs rint floor ceil trunc round logb) T(floats) N(vectors) if(!NATIVE)
SPREAD_1(T, F, T)

#pragma each F(atan2 atan2pi copysign fdim fmod hypot maxmag minmag nextafter pow powr remainder) T(floats) N(vectors) if(!NATIVE)
SPREAD_2(T, F, T, T)

#pragma each F(fma mad) T(floats) N(vectors) if(!NATIVE)
SPREAD_3(T, F, T, T, T)

#pragma each F(ldexp pown rootn) T(floats) N(vectors) if(!NATIVE)
SPREAD_2(T, F, T, int)

#pragma each T(floats) N(vectors) if(!NATIVE)
SPREAD_1(int, ilogb, T)
SPREAD_1(T, nan, UNSIGNED_OF(T))
SPREAD_1_STORING(T, fract, T, T)
SPREAD_1_STORING(T, modf, T, T)
SPREAD_1_STORING(T, sincos, T, T)
SPREAD_1_STORING(T, frexp, T, int)
SPREAD_1_STORING(T, lgamma_r, T, int)
SPREAD_2_STORING(T, remquo, T, T, int)

#pragma each T(floats) N(vectors)
BUILTIN Tn fmin(Tn x, T y) { return fmin(x, (Tn)y); }
BUILTIN Tn fmax(Tn x, T y) { return fmax(x, (Tn)y); }
BUILTIN Tn ldexp(Tn x, int n) { return ldexp(x, (intn)n); }

#pragma once
#define STORES_VIA_PRIVATE(Stored, call) \
  {                                      \
    Stored stored;                       \
    Tn result = call;                    \
    *out = stored;                       \
    return result;                       \
  }

#pragma each SPACE(global local generic) T(floats) N(widths)
BUILTIN Tn fract(Tn x, SPACE Tn *out) STORES_VIA_PRIVATE(Tn, fract(x, &stored))
BUILTIN Tn modf(Tn x, SPACE Tn *out) STORES_VIA_PRIVATE(Tn, modf(x, &stored))
BUILTIN Tn sincos(Tn x, SPACE Tn *out) STORES_VIA_PRIVATE(Tn, sincos(x, &stored))
BUILTIN Tn frexp(Tn x, SPACE intn *out) STORES_VIA_PRIVATE(intn, frexp(x, &stored))
BUILTIN Tn lgamma_r(Tn x, SPACE intn *out) STORES_VIA_PRIVATE(intn, lgamma_r(x, &stored))
BUILTIN Tn remquo(Tn x, Tn y, SPACE intn *out) STORES_VIA_PRIVATE(intn, remquo(x, y, &stored))
