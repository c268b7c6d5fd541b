// ROCm's names for the functions that OpenCL lacks. Halves go through float.

#include "ocml.h"
#include "special/bessel.h"
#include "special/statistics.h"

#pragma each T(float double)
T OCML(j0)(T x) { return bessel_j0(x); }
T OCML(j1)(T x) { return bessel_j1(x); }
T OCML(y0)(T x) { return bessel_y0(x); }
T OCML(y1)(T x) { return bessel_y1(x); }
T OCML(i0)(T x) { return bessel_i0(x); }
T OCML(i1)(T x) { return bessel_i1(x); }

T OCML(erfcx)(T x) { return scaled_erfc(x); }
T OCML(erfinv)(T x) { return inverse_erf(x); }
T OCML(erfcinv)(T x) { return inverse_erfc(x); }
T OCML(ncdf)(T x) { return normal_cdf(x); }
T OCML(ncdfinv)(T x) { return inverse_normal_cdf(x); }

T OCML(rcbrt)(T x) { return reciprocal_cbrt(x); }
T OCML(rhypot)(T x, T y) { return length_of((CAT(T, 4))(x, y, 0, 0), 2, true); }
T OCML(len3)(T x, T y, T z) { return length_of((CAT(T, 4))(x, y, z, 0), 3, false); }
T OCML(rlen3)(T x, T y, T z) { return length_of((CAT(T, 4))(x, y, z, 0), 3, true); }
T OCML(len4)(T x, T y, T z, T w) { return length_of((CAT(T, 4))(x, y, z, w), 4, false); }
T OCML(rlen4)(T x, T y, T z, T w) { return length_of((CAT(T, 4))(x, y, z, w), 4, true); }

#pragma each F(j0 j1 y0 y1 i0 i1 erfcx erfinv erfcinv ncdf ncdfinv rcbrt) T(half)
T OCML(F)(T x) { return THROUGH_FLOAT(F, x); }
half2 OCML_PAIR(F)(half2 x) { return (half2)(OCML(F)(x.x), OCML(F)(x.y)); }

#pragma each T(half)
T OCML(rhypot)(T x, T y) { return THROUGH_FLOAT(rhypot, x, y); }
T OCML(len3)(T x, T y, T z) { return THROUGH_FLOAT(len3, x, y, z); }
T OCML(rlen3)(T x, T y, T z) { return THROUGH_FLOAT(rlen3, x, y, z); }
T OCML(len4)(T x, T y, T z, T w) { return THROUGH_FLOAT(len4, x, y, z, w); }
T OCML(rlen4)(T x, T y, T z, T w) { return THROUGH_FLOAT(rlen4, x, y, z, w); }
half2 OCML_PAIR(rhypot)(half2 x, half2 y) { return (half2)(OCML(rhypot)(x.x, y.x), OCML(rhypot)(x.y, y.y)); }
