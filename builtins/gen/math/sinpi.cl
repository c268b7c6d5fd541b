// sinpi and cospi (allowed: 4 ulp) and tanpi (6 ulp).

#include "sinpi.h"

#pragma each T(float double) N(widths) if(NATIVE)
BUILTIN Tn sinpi(Tn x) { return flip_sign(sinpi_of_magnitude(absolute(x)), sign_of(x)); }
BUILTIN Tn cospi(Tn x) { return reduced_sinpi(0.5f - absolute(MAD(round_even(0.5f * x), -2, x)), (Un)0); }

// The signed zeros of the two give tanpi's zeros and infinities their signs.
BUILTIN Tn tanpi(Tn x) { return sinpi(x) / cospi(x); }
