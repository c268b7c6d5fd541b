/* The functions with other prototypes, and what C promises of special cases. It is C and C++. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#undef NDEBUG
#include <assert.h>
#include <errno.h>
#include <math.h>

static volatile double zero = 0, six = 6, huge = HUGE_VAL;

int main(void) {
  int whole;
  double part, sine, cosine;
  float narrow;
  assert(frexp(six, &whole) == 0.75 && whole == 3);
  assert(frexpf(-six / 64, &whole) == -0.75 && whole == -3);
  assert(modf(six + 0.25, &part) == 0.25 && part == 6);
  assert(modff(-six - 0.5, &narrow) == -0.5 && narrow == -6);
  assert(remquo(six + 1, 2, &whole) == -1 && (whole & 7) == 4);
  assert(ldexp(six, 3) == 48 && scalbnf(six, -2) == 1.5 && logb(six) == 2);
  assert(ilogb(six) == 2 && ilogb(zero) == FP_ILOGB0 && ilogbf(zero * huge) == FP_ILOGBNAN);
  assert(nearbyint(six + 0.5) == 6 && round(six + 0.5) == 7 && floorf(-six - 0.5) == -7);
  assert(fdim(six, 4) == 2 && nextafter(zero, 1) == 0x1p-1074);
  assert(fma(1 + 0x1p-30 + zero, 1 - 0x1p-30, -1) == -0x1p-60);
  sincos(six, &sine, &cosine);
  assert(sine == sin(six) && cosine == cos(six));

  assert(pow(six, 2) == 36 && pow(six + 3, 0.5) == 3 && powf(six, 3) == 216);
  assert(pow(-huge, 0.5) == huge && !signbit(pow(-zero, 0.5)) && isnan(pow(-six, 0.5)));

  double (*volatile pointer)(double) = log;
  errno = 0;
  assert(isnan(pointer(-six)) && exp(1000 * six) == huge);
  assert(*(volatile int *)&errno == 0);
  return 0;
}
